import type { Rule } from '../../../core/rule.js';
import aci from './aci.js';
import addonInclude from './addon-include.js';
import addonManifest from './addon-manifest.js';
import addressChanged from './address-changed.js';
import authentication from './authentication.js';
import authorization from './authorization.js';
import bastion from './bastion.js';
import cloudProvider from './cloud-provider.js';
import dnsSetting from './dns-setting.js';
import etcdBackup from './etcd-backup.js';
import externalEtcd from './external-etcd.js';
import extraBind from './extra-bind.js';
import extraDocument from './extra-document.js';
import ignoredSetting from './ignored-setting.js';
import imageOutsideRegistry from './image-outside-registry.js';
import ingressPort from './ingress-port.js';
import kubernetesVersion from './kubernetes-version.js';
import literalSecret from './literal-secret.js';
import maxUnavailable from './max-unavailable.js';
import missingSetting from './missing-setting.js';
import networkOption from './network-option.js';
import networkPlugin from './network-plugin.js';
import nodeAddress from './node-address.js';
import nodeLabel from './node-label.js';
import registry from './registry.js';
import repeatedRole from './repeated-role.js';
import retiredKey from './retired-key.js';
import serviceRangeMismatch from './service-range-mismatch.js';
import sshAgentAuth from './ssh-agent-auth.js';
import sshKey from './ssh-key.js';
import schemaRules from './schema.js';
import unsupportedFeature from './unsupported-feature.js';
import versionUnpinned from './version-unpinned.js';

export const rules: readonly Rule[] = [
  aci,
  addonInclude,
  addonManifest,
  addressChanged,
  authentication,
  authorization,
  bastion,
  cloudProvider,
  dnsSetting,
  etcdBackup,
  externalEtcd,
  extraBind,
  extraDocument,
  ignoredSetting,
  imageOutsideRegistry,
  ingressPort,
  kubernetesVersion,
  literalSecret,
  maxUnavailable,
  missingSetting,
  networkOption,
  networkPlugin,
  nodeAddress,
  nodeLabel,
  registry,
  repeatedRole,
  retiredKey,
  serviceRangeMismatch,
  sshAgentAuth,
  sshKey,
  ...schemaRules,
  unsupportedFeature,
  versionUnpinned,
];
