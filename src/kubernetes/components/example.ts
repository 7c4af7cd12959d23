import type { ExampleFiles } from '../../core/rule.js';

/** An RKE file whose API server has these further lines. */
export function apiServerWith(...lines: readonly string[]): ExampleFiles {
  const nodes = 'nodes:\n  - { address: 10.0.0.11, user: rke, role: [controlplane, etcd, worker] }\n';
  const settings = lines.map((line) => `    ${line}\n`).join('');
  return { 'cluster.yml': `kubernetes_version: v1.30.5-rancher1-1\n${nodes}services:\n  kube-api:\n${settings}` };
}
