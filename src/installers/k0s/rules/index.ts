import type { Rule } from '../../../core/rule.js';
import addressFamily from './address-family.js';
import apiAddress from './api-address.js';
import helmChart from './helm-chart.js';
import hostAddress from './host-address.js';
import hostChanged from './host-changed.js';
import hostFiles from './host-files.js';
import hostRole from './host-role.js';
import installFlag from './install-flag.js';
import keepalived from './keepalived.js';
import loadBalancerConflict from './load-balancer-conflict.js';
import noLoadBalancer from './no-load-balancer.js';
import storage from './storage.js';
import schemaRules from './schema.js';
import version from './version.js';

export const rules: readonly Rule[] = [
  addressFamily,
  apiAddress,
  helmChart,
  hostAddress,
  hostChanged,
  hostFiles,
  hostRole,
  installFlag,
  keepalived,
  loadBalancerConflict,
  noLoadBalancer,
  storage,
  ...schemaRules,
  version,
];
