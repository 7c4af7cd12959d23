import type { Rule } from '../../../core/rule.js';
import addressFamily from './address-family.js';
import apiAddress from './api-address.js';
import duplicateKey from './duplicate-key.js';
import helmChart from './helm-chart.js';
import hostAddress from './host-address.js';
import hostChanged from './host-changed.js';
import hostFiles from './host-files.js';
import hostRole from './host-role.js';
import installFlag from './install-flag.js';
import invalidValue from './invalid-value.js';
import keepalived from './keepalived.js';
import loadBalancerConflict from './load-balancer-conflict.js';
import noLoadBalancer from './no-load-balancer.js';
import storage from './storage.js';
import unknownKey from './unknown-key.js';
import version from './version.js';
import wrongType from './wrong-type.js';

export const rules: readonly Rule[] = [
  addressFamily,
  apiAddress,
  duplicateKey,
  helmChart,
  hostAddress,
  hostChanged,
  hostFiles,
  hostRole,
  installFlag,
  invalidValue,
  keepalived,
  loadBalancerConflict,
  noLoadBalancer,
  storage,
  unknownKey,
  version,
  wrongType,
];
