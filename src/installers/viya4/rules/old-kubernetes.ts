import { defineRule } from '../../../core/rule.js';
import { isInWindow, parseVersion } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { settingsFiles } from '../deployment.js';
import { variablesWith } from '../examples.js';
import { factOf, type Settings } from '../settings.js';
import { KUBEADM_TEMPLATE } from '../upstream.js';
import { objectionTo } from '../values.js';

const FIRST_MINOR = 31;

/** From v3.16.0 on. With no sign of the release, it is taken to be a current one. */
function writesV1beta4({ upstream, release }: Settings): boolean {
  const version = parseVersion(release ?? '');
  if (version) return isInWindow(version, { since: '3.16' });
  const template = upstream?.read(KUBEADM_TEMPLATE);
  return template ? template.text.includes('kubeadm.k8s.io/v1beta4') : upstream?.has('oss-k8s.sh') !== true;
}

export default defineRule({
  id: 'viya4/old-kubernetes',
  on: settingsFiles,
  severity: 'warning',
  summary: 'The Kubernetes version can read the kubeadm configuration that viya4-iac-k8s writes.',
  example: { wrong: variablesWith({ kubernetes_version: '"1.30.8"' }), right: variablesWith() },
  check(settings, report) {
    const fact = factOf(settings, 'version');
    if (!fact.known || objectionTo('version', fact.value, settings) || !writesV1beta4(settings)) return;
    const version = parseVersion(fact.value);
    const hasOwnDefault =
      fact.isDefault && settings.upstream?.read('variables.tf')?.text.includes(`"${fact.value}"`) === false;
    if (version?.major !== 1 || version.minor >= FIRST_MINOR || hasOwnDefault) return;
    report({
      at: fact,
      message: `"${fact.name}" is ${quote(fact.value)}${fact.isDefault ? ' by default' : ''}, but from v3.16.0 viya4-iac-k8s needs Kubernetes 1.${FIRST_MINOR} or later`,
      help: `It writes a kubeadm.k8s.io/v1beta4 configuration, which an older kubeadm refuses. Choose 1.${FIRST_MINOR} or later; if you use an earlier release of the project, say so with the installer option, such as viya4@3.15.0.`,
    });
  },
});
