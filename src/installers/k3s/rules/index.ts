import type { Rule } from '../../../core/rule.js';
import type { Product } from '../product.js';
import addressFamilies from './address-families.js';
import cannotJoin from './cannot-join.js';
import inventoryGroups from './inventory-groups.js';
import inventoryJoining from './inventory-joining.js';
import inventoryVariables from './inventory-variables.js';
import joinUrl from './join-url.js';
import literalToken from './literal-token.js';
import nodeLabel from './node-label.js';
import optionCombination from './option-combination.js';
import optionValue from './option-value.js';
import registries from './registries.js';
import renamedVariable from './renamed-variable.js';
import replacedOption from './replaced-option.js';
import secretsChange from './secrets-change.js';
import separateClusters from './separate-clusters.js';
import serverOptionOnAgent from './server-option-on-agent.js';
import serversDisagree from './servers-disagree.js';
import unknownComponent from './unknown-component.js';
import unknownOption from './unknown-option.js';
import unreadFile from './unread-file.js';

/** Each makes the same rule for K3s or for RKE2, under that product's name. */
export const sharedRules: readonly ((product: Product) => Rule)[] = [
  addressFamilies,
  cannotJoin,
  joinUrl,
  literalToken,
  nodeLabel,
  optionCombination,
  optionValue,
  registries,
  renamedVariable,
  replacedOption,
  secretsChange,
  separateClusters,
  serversDisagree,
  unknownComponent,
  unknownOption,
  unreadFile,
];

export const rules: readonly Rule[] = [inventoryGroups, inventoryJoining, inventoryVariables, serverOptionOnAgent];
