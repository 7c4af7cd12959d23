import type { Rule } from '../../../core/rule.js';
import apiVersion from './api-version.js';
import componentMismatch from './component-mismatch.js';
import criSocket from './cri-socket.js';
import discovery from './discovery.js';
import document from './document.js';
import endpoint from './endpoint.js';
import etcd from './etcd.js';
import extraArgs from './extra-args.js';
import extraVolume from './extra-volume.js';
import featureGate from './feature-gate.js';
import kubeVipKubeconfig from './kube-vip-kubeconfig.js';
import kubeletSetting from './kubelet-setting.js';
import noPodSubnet from './no-pod-subnet.js';
import noStableEndpoint from './no-stable-endpoint.js';
import settingRemoved from './setting-removed.js';
import skippedPhase from './skipped-phase.js';
import subnet from './subnet.js';
import schemaRules from './schema.js';

export const rules: readonly Rule[] = [
  apiVersion,
  componentMismatch,
  criSocket,
  discovery,
  document,
  endpoint,
  etcd,
  extraArgs,
  extraVolume,
  featureGate,
  kubeVipKubeconfig,
  kubeletSetting,
  noPodSubnet,
  noStableEndpoint,
  settingRemoved,
  skippedPhase,
  subnet,
  ...schemaRules,
];
