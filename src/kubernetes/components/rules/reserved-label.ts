import { reporterIn } from '../../../core/release.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { isReservedLabel, parseEach, parseLabel } from '../../labels.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';
import { releaseOf } from '../release.js';

const REFUSING = { since: '1.16' };

function kubeletWith(labels: string): ExampleFiles {
  return apiServerWith('always_pull_images: true\n  kubelet:', 'extra_args:', `  node-labels: ${labels}`);
}

export default defineRule({
  id: 'component/reserved-label',
  on: components,
  severity: 'error',
  summary: 'A kubelet is not told to give its node a label that it may not set.',
  example: { wrong: kubeletWith('node-role.kubernetes.io/gpu=true'), right: kubeletWith('corp.example/gpu=true') },
  check(component, report) {
    if (component.name !== 'kubelet') return;
    const refuse = reporterIn(releaseOf(component), report, REFUSING);
    for (const { name, value } of component.flags) {
      const labels = name === 'node-labels' && value ? parseEach(value, parseLabel) : [];
      const refused = labels.map(({ key }) => key).filter(isReservedLabel);
      if (!value || refused.length === 0) continue;
      refuse({
        at: value,
        message: `A kubelet may not label its own node with ${listOf(refused.map(quote))}`,
        help: `It exits with "unknown 'kubernetes.io' or 'k8s.io' labels specified with --node-labels". Use a prefix of your own, or set the label with kubectl once the node has joined.`,
      });
    }
  },
});
