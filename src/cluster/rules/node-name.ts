import { isUnfilled } from '../../core/classify.js';
import { isDnsName } from '../../core/names.js';
import { defineRule } from '../../core/rule.js';
import { maskedName } from '../../core/secrets.js';
import { quote } from '../../core/wording.js';
import { clusters } from '../assemble.js';
import { reporterFor } from '../consequences.js';
import { rkeFile } from './example.js';

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/_/, 'it has an underscore'],
  [/[A-Z]/, 'it has upper-case letters'],
  [/:/, 'it has a colon'],
  [/[^a-z\d.-]/, 'it has a character other than a letter, digit, hyphen or dot'],
  [/^.{254}/, 'it is longer than 253 characters'],
  [/^/, 'each part must start and end with a letter or digit'],
];

const STAND_IN = /^(sample|example|your|dummy)[-_]/i;

export default defineRule({
  id: 'cluster/node-name',
  on: clusters,
  severity: 'error',
  summary: 'Each node has a name that Kubernetes accepts.',
  example: {
    wrong: rkeFile([['10.0.0.11', 'controlplane, etcd, worker', 'hostname_override: gpu_1']]),
    right: rkeFile([['10.0.0.11', 'controlplane, etcd, worker', 'hostname_override: gpu-1']]),
  },
  check({ nodes, consequences }, report) {
    const reported = new Set<string>();
    for (const { nodeName } of nodes) {
      if (!nodeName?.known || nodeName.value === '' || isDnsName(nodeName.value) || isUnfilled(nodeName.value))
        continue;
      // A range or a prefix names many nodes from one place.
      const place = `${nodeName.at.file.path}:${nodeName.at.start}`;
      if (reported.has(place)) continue;
      reported.add(place);
      const valid = nodeName.value.toLowerCase().replace(/[^a-z\d.]+/g, '-');
      // Respelt, a secret would no longer be recognised and masked.
      const mayPropose = isDnsName(valid) && maskedName(nodeName.value) === nodeName.value;
      reporterFor(
        'invalid-node-name',
        consequences,
        report,
      )({
        at: nodeName,
        message: `${quote(nodeName.value)} is not a valid node name: ${CAUSES.find(([sign]) => sign.test(nodeName.value))?.[1] ?? ''}`,
        help: `A node's name is an RFC 1123 subdomain: lower-case letters, digits, hyphens and dots${mayPropose ? `, such as ${quote(valid)}` : ''}.`,
        ...(STAND_IN.test(nodeName.value) && { severity: 'warning' }),
      });
    }
  },
});
