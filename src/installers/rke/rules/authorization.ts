import { replaceWithin } from '../../../core/fix.js';
import { EVERY_RELEASE, reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, switchAt, textAt } from '../../../core/settings.js';
import { valueAt } from '../../../core/value.js';
import { isInWindow, type Window } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';
import { WITH_POD_SECURITY } from '../release.js';

const SECURED_BY_DEFAULT: Window = { since: '1.23' };
/** Every RKE that installs these Kubernetes versions has pod security. */
const WITHOUT_POLICIES: Window = { since: '1.25' };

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
  check({ root, kubernetes, release }, report) {
    const mode = textAt(root, 'authorization', 'mode');
    if (!mode || mode.value === 'rbac') return;
    const api = valueAt(root, 'services', 'kube-api');
    const byDefault =
      (kubernetes ? isInWindow(kubernetes, SECURED_BY_DEFAULT) : isUnsetAt(root, 'kubernetes_version')) &&
      isUnsetAt(api, 'extra_args', 'admission-control-config-file');
    const isAsked = textAt(api, 'pod_security_configuration') !== undefined;
    // Releases that run Kubernetes before 1.25 refuse a policy without RBAC too, all but the last ones.
    const withPolicy = switchAt(api, 'pod_security_policy') === true;
    if (!isAsked && !byDefault && !withPolicy) return;
    const inEvery = withPolicy || (kubernetes !== undefined && isInWindow(kubernetes, WITHOUT_POLICIES));
    const refuse = reporterIn(release, report, inEvery ? EVERY_RELEASE : WITH_POD_SECURITY);
    refuse({
      at: mode,
      severity: isAsked || byDefault ? 'error' : 'warning',
      message: `authorization.mode is ${quote(mode.value)}, but pod security${isAsked || withPolicy ? '' : ', which is on from Kubernetes 1.23,'} needs "rbac"`,
      help: `RKE stops with "PodSecurity can't be enabled with RBAC support disabled". Set the mode to rbac.`,
      fix: replaceWithin(mode, mode.value, 'rbac', 'unsafe'),
    });
  },
});
