import type { Rule } from '../../core/rule.js';
import addOnNetwork from './add-on-network.js';
import etcdQuorum from './etcd-quorum.js';
import firstNode from './first-node.js';
import fixedSetting from './fixed-setting.js';
import installerRelease from './installer-release.js';
import jumpHost from './jump-host.js';
import kubernetesVersion from './kubernetes-version.js';
import network from './network.js';
import nodeIdentity from './node-identity.js';
import nodeRemoved from './node-removed.js';
import roleLost from './role-lost.js';
import virtualAddress from './virtual-address.js';

/** The changes that endanger a running cluster, whatever installed it. */
export const changeRules: readonly Rule[] = [
  etcdQuorum,
  firstNode,
  fixedSetting,
  installerRelease,
  jumpHost,
  kubernetesVersion,
  network,
  nodeIdentity,
  nodeRemoved,
  roleLost,
  virtualAddress,
  addOnNetwork,
];
