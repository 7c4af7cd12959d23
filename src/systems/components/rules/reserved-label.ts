import { parseVersion } from '../../../source/version.js';
import { defineRule, type ExampleFiles } from '../../../finding/rule.js';
import { listOf, quote } from '../../../finding/wording.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';

const RESERVED = /^([^/]*\.)?(kubernetes|k8s)\.io\//;
const OPEN_TO_KUBELET =
  /^([^/]*\.)?(kubelet|node)\.kubernetes\.io\/|^(beta\.)?kubernetes\.io\/(hostname|os|arch|instance-type)$|^(topology|failure-domain\.beta)\.kubernetes\.io\/(zone|region)$/;
const REFUSED_FROM = 16;

function kubeletWith(labels: string): ExampleFiles {
  return apiServerWith('always_pull_images: true\n  kubelet:', 'extra_args:', `  node-labels: ${labels}`);
}

export default defineRule({
  id: 'component/reserved-label',
  on: components,
  severity: 'error',
  summary: 'A kubelet is not told to give its node a label that it may not set.',
  example: { wrong: kubeletWith('node-role.kubernetes.io/gpu=true'), right: kubeletWith('corp.example/gpu=true') },
  check({ name: component, flags, kubernetesVersion: version }, report) {
    const minor = version.known ? parseVersion(version.value)?.minor : undefined;
    if (component !== 'kubelet' || (minor ?? REFUSED_FROM) < REFUSED_FROM) return;
    for (const { name, value } of flags) {
      const keys =
        name === 'node-labels' && value ? value.value.split(',').map((label) => label.split('=')[0]?.trim() ?? '') : [];
      const refused = keys.filter((key) => RESERVED.test(key) && !OPEN_TO_KUBELET.test(key));
      if (!value || refused.length === 0) continue;
      report({
        at: value,
        message: `A kubelet may not label its own node with ${listOf(refused.map(quote))}`,
        help: `It exits with "unknown 'kubernetes.io' or 'k8s.io' labels specified with --node-labels". Use a prefix of your own, or set the label with kubectl once the node has joined.`,
      });
    }
  },
});
