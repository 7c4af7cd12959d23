import type { Rule } from '../../../core/rule.js';
import { assertionRules } from './assertions/index.js';
import etcdMemberRenamed from './changes/etcd-member-renamed.js';
import etcdUpgrade from './changes/etcd-upgrade.js';
import roleAdded from './changes/role-added.js';
import bastion from './groups/bastion.js';
import etcdMemberName from './groups/etcd-member-name.js';
import etcdPlacement from './groups/etcd-placement.js';
import ignoredInventory from './groups/ignored-inventory.js';
import legacyGroupVars from './groups/legacy-group-vars.js';
import legacyGroup from './groups/legacy-group.js';
import misplacedGroupFile from './groups/misplaced-group-file.js';
import outsideClusterGroup from './groups/outside-cluster-group.js';
import splitSetting from './groups/split-setting.js';
import unreachedHosts from './groups/unreached-hosts.js';
import apiBalancerName from './network/api-balancer-name.js';
import apiNotBalanced from './network/api-not-balanced.js';
import calicoBackend from './network/calico-backend.js';
import cloudPlugin from './network/cloud-plugin.js';
import duplicateAccessAddress from './network/duplicate-access-address.js';
import emptyAddress from './network/empty-address.js';
import kubeVipEndpoint from './network/kube-vip-endpoint.js';
import kubeVipMode from './network/kube-vip-mode.js';
import metallbPeerPort from './network/metallb-peer-port.js';
import metallbUnknownPool from './network/metallb-unknown-pool.js';
import metallbUnused from './network/metallb-unused.js';
import noIpStack from './network/no-ip-stack.js';
import ansibleVersion from './variables/ansible-version.js';
import deprecatedVariable from './variables/deprecated-variable.js';
import downloadUrl from './variables/download-url.js';
import enforcedReservation from './variables/enforced-reservation.js';
import gpuNodes from './variables/gpu-nodes.js';
import ignoredSetting from './variables/ignored-setting.js';
import incompleteOidc from './variables/incomplete-oidc.js';
import kubeadmPatches from './variables/kubeadm-patches.js';
import misspeltVariable from './variables/misspelt-variable.js';
import nodeLabel from './variables/node-label.js';
import nodeTaint from './variables/node-taint.js';
import removedReference from './variables/removed-reference.js';
import removedVariable from './variables/removed-variable.js';
import reservedQuantity from './variables/reserved-quantity.js';
import shadowedSetting from './variables/shadowed-setting.js';
import shutdownPeriod from './variables/shutdown-period.js';
import strandedPlayVariable from './variables/stranded-play-variable.js';
import unusedMirror from './variables/unused-mirror.js';
import variableTooNew from './variables/variable-too-new.js';

export const rules: readonly Rule[] = [
  ...assertionRules,
  etcdMemberRenamed,
  etcdUpgrade,
  roleAdded,
  bastion,
  etcdMemberName,
  etcdPlacement,
  ignoredInventory,
  legacyGroupVars,
  legacyGroup,
  misplacedGroupFile,
  outsideClusterGroup,
  splitSetting,
  unreachedHosts,
  apiBalancerName,
  apiNotBalanced,
  calicoBackend,
  cloudPlugin,
  duplicateAccessAddress,
  emptyAddress,
  kubeVipEndpoint,
  kubeVipMode,
  metallbPeerPort,
  metallbUnknownPool,
  metallbUnused,
  noIpStack,
  ansibleVersion,
  deprecatedVariable,
  downloadUrl,
  enforcedReservation,
  gpuNodes,
  ignoredSetting,
  incompleteOidc,
  kubeadmPatches,
  misspeltVariable,
  nodeLabel,
  nodeTaint,
  removedReference,
  removedVariable,
  reservedQuantity,
  shadowedSetting,
  shutdownPeriod,
  strandedPlayVariable,
  unusedMirror,
  variableTooNew,
];
