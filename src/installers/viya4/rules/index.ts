import type { Rule } from '../../../core/rule.js';
import advertiseAddress from './advertise-address.js';
import clusterDns from './cluster-dns.js';
import invalidSetting from './invalid-setting.js';
import invalidStructure from './invalid-structure.js';
import joinedTwice from './joined-twice.js';
import kubeVipAddresses from './kube-vip-addresses.js';
import literalPassword from './literal-password.js';
import missingParentGroup from './missing-parent-group.js';
import missingSetting from './missing-setting.js';
import misspeltSetting from './misspelt-setting.js';
import nfsAddress from './nfs-address.js';
import nodePoolSize from './node-pool-size.js';
import nodePools from './node-pools.js';
import oldKubernetes from './old-kubernetes.js';
import postgresSsl from './postgres-ssl.js';
import postgresVariable from './postgres-variable.js';
import removedSetting from './removed-setting.js';
import staticNetwork from './static-network.js';
import taintEffect from './taint-effect.js';
import unfilledSample from './unfilled-sample.js';

export const rules: readonly Rule[] = [
  advertiseAddress,
  clusterDns,
  invalidSetting,
  invalidStructure,
  joinedTwice,
  kubeVipAddresses,
  literalPassword,
  missingParentGroup,
  missingSetting,
  misspeltSetting,
  nfsAddress,
  nodePoolSize,
  nodePools,
  oldKubernetes,
  postgresSsl,
  postgresVariable,
  removedSetting,
  staticNetwork,
  taintEffect,
  unfilledSample,
];
