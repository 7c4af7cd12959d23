import type { Rule } from '../../../core/rule.js';
import committedState from './committed-state.js';
import defaultCount from './default-count.js';
import droppedAttribute from './dropped-attribute.js';
import duplicateKey from './duplicate-key.js';
import floatingIps from './floating-ips.js';
import groupVarsPath from './group-vars-path.js';
import hostEntry from './host-entry.js';
import ignoredHostMap from './ignored-host-map.js';
import missingVariable from './missing-variable.js';
import networkMode from './network-mode.js';
import networkZone from './network-zone.js';
import noDnsServers from './no-dns-servers.js';
import noImage from './no-image.js';
import nodeType from './node-type.js';
import openAccess from './open-access.js';
import pythonInterpreter from './python-interpreter.js';
import renamedGroup from './renamed-group.js';
import subnetAddress from './subnet-address.js';
import undeclaredVariable from './undeclared-variable.js';
import unreachableHosts from './unreachable-hosts.js';
import valuesInConfiguration from './values-in-configuration.js';
import variableType from './variable-type.js';

export const rules: readonly Rule[] = [
  committedState,
  defaultCount,
  droppedAttribute,
  duplicateKey,
  floatingIps,
  groupVarsPath,
  hostEntry,
  ignoredHostMap,
  missingVariable,
  networkMode,
  networkZone,
  noDnsServers,
  noImage,
  nodeType,
  openAccess,
  pythonInterpreter,
  renamedGroup,
  subnetAddress,
  undeclaredVariable,
  unreachableHosts,
  valuesInConfiguration,
  variableType,
];
