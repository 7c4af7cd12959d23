import type { ExampleFiles } from '../../core/rule.js';

/** A valid cluster of one node, with further lines for the top level and for the node. */
export function clusterWith(settings: string, ...nodeLines: readonly string[]): ExampleFiles {
  const node = [
    '- address: 10.0.0.11',
    '  user: rke',
    '  role: [controlplane, etcd, worker]',
    ...nodeLines.map((line) => `  ${line}`),
  ];
  return { 'cluster.yml': `nodes:\n${node.map((line) => `  ${line}\n`).join('')}${settings && `${settings}\n`}` };
}

export function serviceWith(service: string, ...lines: readonly string[]): ExampleFiles {
  return clusterWith(['services:', `  ${service}:`, ...lines.map((line) => `    ${line}`)].join('\n'));
}

export function nodeWritten(node: string): ExampleFiles {
  return { 'cluster.yml': `nodes:\n  - ${node.replaceAll('\n', '\n    ')}\n` };
}
