import type { Rule } from '../../../../core/rule.js';
import admissionPluginList from './admission-plugin-list.js';
import calicoClusterId from './calico-cluster-id.js';
import calicoEncapsulation from './calico-encapsulation.js';
import calicoPool from './calico-pool.js';
import ciliumGatewayApi from './cilium-gateway-api.js';
import ciliumOwner from './cilium-owner.js';
import ciliumProxyReplacement from './cilium-proxy-replacement.js';
import cloudProvider from './cloud-provider.js';
import conflictingSettings from './conflicting-settings.js';
import containerRuntime from './container-runtime.js';
import dnsDomain from './dns-domain.js';
import dockerDns from './docker-dns.js';
import invalidValue from './invalid-value.js';
import masterTag from './master-tag.js';
import maxPods from './max-pods.js';
import missingSetting from './missing-setting.js';
import nodeAddress from './node-address.js';
import refusedVariable from './refused-variable.js';
import removalWithoutNode from './removal-without-node.js';
import strictArp from './strict-arp.js';
import stringBoolean from './string-boolean.js';
import unsupportedChoice from './unsupported-choice.js';
import unsupportedVersion from './unsupported-version.js';
import versionPrefix from './version-prefix.js';

/** What Kubespray itself would refuse, mostly minutes into a run. */
export const assertionRules: readonly Rule[] = [
  admissionPluginList,
  calicoClusterId,
  calicoEncapsulation,
  calicoPool,
  ciliumGatewayApi,
  ciliumOwner,
  ciliumProxyReplacement,
  cloudProvider,
  conflictingSettings,
  containerRuntime,
  dnsDomain,
  dockerDns,
  invalidValue,
  masterTag,
  maxPods,
  missingSetting,
  nodeAddress,
  refusedVariable,
  removalWithoutNode,
  strictArp,
  stringBoolean,
  unsupportedChoice,
  unsupportedVersion,
  versionPrefix,
];
