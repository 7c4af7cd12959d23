import type { Rule } from '../../core/rule.js';
import conflictingHostValues from './conflicting-host-values.js';
import duplicateConnection from './duplicate-connection.js';
import duplicateKey from './duplicate-key.js';
import hostListedAsGroup from './host-listed-as-group.js';
import hostNamedLikeGroup from './host-named-like-group.js';
import invalidAddress from './invalid-address.js';
import invalidConnectionSetting from './invalid-connection-setting.js';
import invalidPort from './invalid-port.js';
import invalidVariableName from './invalid-variable-name.js';
import { jinjaRules } from './jinja/index.js';
import literalSecret from './literal-secret.js';
import mergedGroup from './merged-group.js';
import misplacedPriority from './misplaced-priority.js';
import misplacedVarsFolder from './misplaced-vars-folder.js';
import missingInventory from './missing-inventory.js';
import misspeltChildGroup from './misspelt-child-group.js';
import misspeltPlayHosts from './misspelt-play-hosts.js';
import misspeltVariable from './misspelt-variable.js';
import overriddenInlineVariable from './overridden-inline-variable.js';
import readAsVariable from './read-as-variable.js';
import reservedVariable from './reserved-variable.js';
import retypedValue from './retyped-value.js';
import { shapeRules } from './shapes/index.js';
import siblingGroupsConflict from './sibling-groups-conflict.js';
import stringBoolean from './string-boolean.js';
import templateInHostName from './template-in-host-name.js';
import unmatchedVarsFile from './unmatched-vars-file.js';
import unreadVarsFile from './unread-vars-file.js';
import { valueRules } from './values/index.js';

/** Rules on what an inventory means, once Ansible has accepted it, and on the tasks that run against it. */
export const ansibleRules: readonly Rule[] = [
  ...shapeRules,
  ...jinjaRules,
  ...valueRules,
  conflictingHostValues,
  duplicateConnection,
  duplicateKey,
  hostListedAsGroup,
  hostNamedLikeGroup,
  invalidAddress,
  invalidConnectionSetting,
  invalidPort,
  invalidVariableName,
  literalSecret,
  mergedGroup,
  misplacedPriority,
  misplacedVarsFolder,
  missingInventory,
  misspeltChildGroup,
  misspeltPlayHosts,
  misspeltVariable,
  overriddenInlineVariable,
  readAsVariable,
  reservedVariable,
  retypedValue,
  siblingGroupsConflict,
  stringBoolean,
  templateInHostName,
  unmatchedVarsFile,
  unreadVarsFile,
];
