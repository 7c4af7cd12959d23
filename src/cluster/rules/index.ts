import type { Rule } from '../../core/rule.js';
import addressInRange from './address-in-range.js';
import dnsAddress from './dns-address.js';
import duplicateAddress from './duplicate-address.js';
import duplicateName from './duplicate-name.js';
import etcdQuorum from './etcd-quorum.js';
import hostBits from './host-bits.js';
import invalidAddress from './invalid-address.js';
import noControlPlane from './no-control-plane.js';
import noEtcd from './no-etcd.js';
import noWorker from './no-worker.js';
import nodeLabel from './node-label.js';
import nodeName from './node-name.js';
import placeholder from './placeholder.js';
import poolContainsApi from './pool-contains-api.js';
import poolContainsNode from './pool-contains-node.js';
import poolOverlap from './pool-overlap.js';
import publicRange from './public-range.js';
import rangeOverlap from './range-overlap.js';
import rangeTooSmall from './range-too-small.js';
import serviceUsesApiAddress from './service-uses-api-address.js';
import strictArp from './strict-arp.js';
import twoLoadBalancers from './two-load-balancers.js';
import twoPlugins from './two-plugins.js';
import virtualAddress from './virtual-address.js';

/** The rules that all clusters share. */
export const clusterRules: readonly Rule[] = [
  addressInRange,
  dnsAddress,
  duplicateAddress,
  duplicateName,
  etcdQuorum,
  hostBits,
  invalidAddress,
  noControlPlane,
  noEtcd,
  noWorker,
  nodeLabel,
  nodeName,
  placeholder,
  poolContainsApi,
  poolContainsNode,
  poolOverlap,
  publicRange,
  rangeOverlap,
  rangeTooSmall,
  serviceUsesApiAddress,
  strictArp,
  virtualAddress,
  twoLoadBalancers,
  twoPlugins,
];
