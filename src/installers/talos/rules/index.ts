import type { Rule } from '../../../core/rule.js';
import address from './address.js';
import conflict from './conflict.js';
import document from './document.js';
import duplicateKey from './duplicate-key.js';
import endpoint from './endpoint.js';
import firewall from './firewall.js';
import ignoredKey from './ignored-key.js';
import networkInterface from './interface.js';
import invalidValue from './invalid-value.js';
import kubernetesVersion from './kubernetes-version.js';
import literalSecret from './literal-secret.js';
import machineFile from './machine-file.js';
import missingFile from './missing-file.js';
import missingSetting from './missing-setting.js';
import nodeLabel from './node-label.js';
import ownedSetting from './owned-setting.js';
import patchFails from './patch-fails.js';
import repeatedItem from './repeated-item.js';
import subnet from './subnet.js';
import toolValue from './tool-value.js';
import unknownKey from './unknown-key.js';
import unusedFolder from './unused-folder.js';
import variable from './variable.js';
import workerLabel from './worker-label.js';
import workerSetting from './worker-setting.js';
import wrongType from './wrong-type.js';

export const rules: readonly Rule[] = [
  address,
  conflict,
  document,
  duplicateKey,
  endpoint,
  firewall,
  ignoredKey,
  networkInterface,
  invalidValue,
  kubernetesVersion,
  literalSecret,
  machineFile,
  missingFile,
  missingSetting,
  nodeLabel,
  ownedSetting,
  patchFails,
  repeatedItem,
  subnet,
  toolValue,
  unknownKey,
  unusedFolder,
  variable,
  workerLabel,
  workerSetting,
  wrongType,
];
