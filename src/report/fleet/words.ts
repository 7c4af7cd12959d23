import { count, listOf } from '../../core/wording.js';
import type { Difference, Drift, FleetCluster, FleetSummary } from '../../engine/fleet/summary.js';
import { truncate } from '../plain.js';

/** Sets off text that comes from the repository. */
export type Mark = (text: string) => string;

const UNKNOWN = 'unknown';
const LONGEST_VALUE = 60;
const MOST_VALUES = 4;
const MOST_NAMES = 3;

export const CLUSTER_COLUMNS = [
  'Cluster',
  'Installer',
  'Kubernetes',
  'End of support',
  'Releases behind',
  'Control plane',
  'etcd',
  'Workers',
];

export const HEADINGS: Readonly<Record<Difference['kind'], string>> = {
  'missing-in-one': 'Set in all but one',
  'differs-in-one': 'The same in all but one',
  differs: 'Different',
  'set-in-some': 'Set in only some',
};

const SUPPORT = { ended: ' (ended)', ending: ' (soon)', supported: '' };

/** The cells after the cluster's name. */
export function clusterCells(cluster: FleetCluster, mark: Mark): string[] {
  const { installer, version, kubernetesVersion, endOfSupport, support, releasesBehind, nodes } = cluster;
  return [
    mark(version === null ? installer : `${installer} ${version}`),
    kubernetesVersion === null ? UNKNOWN : mark(kubernetesVersion),
    // A report made elsewhere can hold any text here.
    endOfSupport === null || support === null ? UNKNOWN : endOfSupport.replace(/[^\d-]/g, '') + SUPPORT[support],
    ...[releasesBehind, nodes['control-plane'], nodes.etcd, nodes.worker].map((size) => String(size ?? UNKNOWN)),
  ];
}

/** The fleet in a sentence or two, with what needs a decision. */
export function overview({ clusters, inventories, date, newestKubernetes }: FleetSummary, mark: Mark): string {
  const having = (status: FleetCluster['support'], words: string): string[] => {
    const { length } = clusters.filter(({ support }) => support === status);
    return length > 0 ? [`${length} ${words}`] : [];
  };
  const plain = count(inventories.length, 'inventory', 'inventories');
  const hosts = inventories.reduce((sum, each) => sum + (each.hosts ?? 0), 0);
  if (clusters.length === 0)
    return inventories.length > 0
      ? `${plain} with ${count(hosts, 'listed host')}.`
      : 'Found no inventory, and no cluster of a known installer.';
  const states = [
    ...having('ended', 'past the end of support'),
    ...having('ending', 'with at most 90 days of support left'),
    ...having('supported', 'supported'),
    ...having(null, 'whose support is unknown'),
  ];
  return [
    `${count(clusters.length, 'cluster')} on ${mark(date)}: ${listOf(states)}.`,
    `Releases behind count from Kubernetes ${mark(newestKubernetes)}.`,
    ...(inventories.length > 0
      ? [`There ${inventories.length === 1 ? 'is' : 'are'} also ${plain} that no known installer reads.`]
      : []),
  ].join(' ');
}

export function driftTitle({ environments, differences }: Drift, mark: Mark): string {
  return `${count(differences.length, 'difference')} between ${listOf(environments.map(mark))}`;
}

/** Who has which value. The odd one out comes first, since it is the one to look at. */
export function valuesPhrase({ kind, values, unknownIn }: Difference, mark: Mark): string {
  const isOdd = ({ value, environments }: Difference['values'][number]): number =>
    Number(
      kind === 'missing-in-one'
        ? value === null
        : kind === 'differs-in-one'
          ? environments.length === 1
          : value !== null,
    );
  const phrases = values
    .toSorted((left, right) => isOdd(right) - isOdd(left))
    .map(({ value, environments }) => {
      const hidden = environments.length > 1 ? 'values not shown' : 'value not shown';
      const what =
        value === null ? 'not set' : value === undefined ? hidden : mark(truncate(value || '""', LONGEST_VALUE));
      const names = environments.length > MOST_NAMES ? [`${environments.length} environments`] : environments.map(mark);
      return `${what} in ${listOf(names)}`;
    });
  const rest = phrases.length - MOST_VALUES;
  const unknown = unknownIn ? [`unknown in ${listOf(unknownIn.map(mark))} (an encrypted file may set it)`] : [];
  return [...(rest > 1 ? [...phrases.slice(0, MOST_VALUES), `${rest} more values`] : phrases), ...unknown].join('; ');
}
