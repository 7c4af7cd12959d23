import { replaceWithin } from '../../../finding/fix.js';
import { defineRule } from '../../../finding/rule.js';
import { quote } from '../../../finding/wording.js';
import { isUnsetAt, switchAt, textAt } from '../../../source/settings.js';
import { valueAt } from '../../../source/value.js';
import { rkeConfigs } from '../config.js';
import { clusterWith } from '../example.js';

const WITH_POD_SECURITY = 23;

export default defineRule({
  id: 'rke/authorization',
  on: rkeConfigs,
  severity: 'error',
  summary: 'RBAC is on wherever pod security needs it.',
  supersedes: ['rke/invalid-value'],
  example: {
    wrong: clusterWith('kubernetes_version: v1.30.5-rancher1-1\nauthorization:\n  mode: none'),
    right: clusterWith('kubernetes_version: v1.30.5-rancher1-1\nauthorization:\n  mode: rbac'),
  },
  check({ root, minor }, report) {
    const mode = textAt(root, 'authorization', 'mode');
    if (!mode || mode.value === 'rbac') return;
    const api = valueAt(root, 'services', 'kube-api');
    const byDefault =
      minor !== undefined &&
      minor >= WITH_POD_SECURITY &&
      isUnsetAt(api, 'extra_args', 'admission-control-config-file');
    const isAsked = textAt(api, 'pod_security_configuration') !== undefined;
    // Releases that run Kubernetes before 1.25 refuse a policy without RBAC too, all but the last ones.
    const withPolicy = switchAt(api, 'pod_security_policy') === true;
    if (!isAsked && !byDefault && !withPolicy) return;
    report({
      at: mode,
      severity: isAsked || byDefault ? 'error' : 'warning',
      message: `authorization.mode is ${quote(mode.value)}, but pod security${isAsked || withPolicy ? '' : ', which is on from Kubernetes 1.23,'} needs "rbac"`,
      help: `RKE stops with "PodSecurity can't be enabled with RBAC support disabled". Set the mode to rbac.`,
      fix: replaceWithin(mode, mode.value, 'rbac', 'unsafe'),
    });
  },
});
