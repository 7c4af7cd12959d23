import type { Rule } from '../../../core/rule.js';
import actionSource from './action-source.js';
import bundledRelease from './bundled-release.js';
import concurrentOperations from './concurrent-operations.js';
import invalidImage from './invalid-image.js';
import kubeconfigAddress from './kubeconfig-address.js';
import limitWithoutFacts from './limit-without-facts.js';
import malformedExtraArgs from './malformed-extra-args.js';
import missingKey from './missing-key.js';
import missingObject from './missing-object.js';
import mixedNamespaces from './mixed-namespaces.js';
import nameTooLong from './name-too-long.js';
import operationNotRerun from './operation-not-rerun.js';
import removalWithoutNode from './removal-without-node.js';
import sharedAddress from './shared-address.js';
import undecryptedPassword from './undecrypted-password.js';
import schemaRules from './schema.js';
import unknownHost from './unknown-host.js';
import unknownKind from './unknown-kind.js';
import unknownPlaybook from './unknown-playbook.js';
import unusableSshKey from './unusable-ssh-key.js';
import variablesShape from './variables-shape.js';

export const rules: readonly Rule[] = [
  actionSource,
  bundledRelease,
  concurrentOperations,
  invalidImage,
  kubeconfigAddress,
  limitWithoutFacts,
  malformedExtraArgs,
  missingKey,
  missingObject,
  mixedNamespaces,
  nameTooLong,
  operationNotRerun,
  removalWithoutNode,
  sharedAddress,
  undecryptedPassword,
  ...schemaRules,
  unknownHost,
  unknownKind,
  unknownPlaybook,
  unusableSshKey,
  variablesShape,
];
