import type { ClusterSummary } from '../../engine/report.js';
import { count } from '../../core/wording.js';
import { truncate, visible } from '../plain.js';
import { codeBlock } from './escape.js';

/** With more in one box, it shows a count. */
const MOST_NAMES = 6;
const LONGEST_NAME = 60;

/** Mermaid reads labels as Markdown and HTML, and directives anywhere; a numeric entity is only ever a character. */
function label(lines: readonly string[]): string {
  const escaped = lines.map((line) =>
    truncate(visible(line), LONGEST_NAME).replace(
      /[^\p{L}\p{N} ./-]|^[ .-]|(?<=www|^\d+)\.(?!\d)|(?<=direction) /giu,
      (character) => `#${character.codePointAt(0) ?? 0};`,
    ),
  );
  return `"${escaped.join('<br>')}"`;
}

function namesOrCount(names: readonly string[], noun: string): readonly string[] {
  return names.length > MOST_NAMES ? [count(names.length, noun)] : names;
}

/** A Mermaid flowchart of a cluster's roles and networks, or nothing if the files show neither. */
export function diagram({ nodes, network }: ClusterSummary): string | undefined {
  const machines = {
    control: ['Control plane', namesOrCount(nodes['control-plane'], 'node')],
    etcd: ['etcd', namesOrCount(nodes.etcd, 'member')],
    workers: ['Workers', namesOrCount(nodes.worker, 'node')],
  } as const;
  const networks = {
    api: ['API endpoint', network.apiEndpoint === null ? [] : [network.apiEndpoint]],
    pods: ['Pods', namesOrCount(network.pods, 'range')],
    services: ['Services', namesOrCount(network.services, 'range')],
    pools: [
      'Load balancer pools',
      namesOrCount(
        network.pools.flatMap(({ addresses }) => addresses),
        'range',
      ),
    ],
  } as const;
  const present = Object.entries({ ...machines, ...networks }).filter(([, [, lines]]) => lines.length > 0);
  if (present.length === 0) return undefined;

  const ids = new Set(present.map(([id]) => id));
  const edges = [
    ['api', '-->', 'control'],
    ['control', '---', 'etcd'],
    ['control', '-->', 'workers'],
    [ids.has('workers') ? 'workers' : 'control', '-.-', 'pods'],
    ['pods', '-.-', 'services'],
    ['services', '-.-', 'pools'],
  ] as const;
  return codeBlock('mermaid', [
    'flowchart LR',
    ...present.map(([id, [title, lines]]) => {
      const text = label([title, ...lines]);
      return id in machines ? `  ${id}[${text}]` : `  ${id}([${text}])`;
    }),
    ...edges.filter(([from, , to]) => ids.has(from) && ids.has(to)).map((edge) => `  ${edge.join(' ')}`),
  ]);
}
