import { clusters } from '../../cluster/assemble.js';
import type { Cluster } from '../../cluster/cluster.js';
import type { Upgrader, Versions } from '../../cluster/upgrade.js';
import type { Span } from '../../core/source-file.js';
import { compareMinors } from '../../core/version.js';
import { count, listOf, quote } from '../../core/wording.js';
import type { Db } from '../../workspace/query.js';
import { shownName } from '../masking/names.js';
import type { Pin } from './pins.js';

function placesOf({ release, kubernetesVersion: version }: Cluster): Span[] {
  return [release?.at ?? [], version.known && !version.isDefault ? version.at : []].flat();
}

/** The other clusters that an edit of this one's pins would upgrade too. */
function sharersOf(db: Db, cluster: Cluster): string[] {
  const isOwn = ({ file, start }: Span): boolean =>
    placesOf(cluster).some((own) => own.file === file && own.start === start);
  return db
    .get(clusters)
    .filter((other) => other !== cluster && placesOf(other).some(isOwn))
    .map(({ name }) => quote(shownName(name)));
}

interface Survey {
  readonly from: Versions;
  readonly stops: readonly Versions[];
  readonly pins: readonly Pin[];
  /** How many the cluster has today. */
  readonly errors: number;
}

/** What the reader must know before relying on the steps. */
export function limitsOf(
  db: Db,
  cluster: Cluster,
  { coverage: { tool, oldest, newest } }: Upgrader,
  { from, stops, pins, errors }: Survey,
): string[] {
  const uncovered = stops
    .map(({ release }) => release)
    .filter((release) => compareMinors(release, oldest) < 0 || compareMinors(release, newest) > 0);
  const sharers = sharersOf(db, cluster);
  return [
    errors > 0 &&
      `The cluster has ${count(errors, 'error')} today, not repeated here. Run "cluster-preflight check" first.`,
    sharers.length > 0 && `The same pin decides the version of ${listOf(sharers)}, which this plan does not cover.`,
    from.kubernetes === undefined &&
      'The files do not show which Kubernetes runs today. Check that the first step skips no minor release of it.',
    pins.some(({ of, isLiteral }) => of === 'kubernetes' && !isLiteral) &&
      'The Kubernetes version is built from other values, so removed flags and feature gates are not listed.',
    stops.some(({ kubernetes }) => kubernetes === undefined) &&
      'Where the Kubernetes version is unknown, so are the flags and API versions that it removes.',
    `Our data covers ${tool} ${oldest} to ${newest}.`,
    uncovered.length > 0 &&
      `It does not cover ${listOf([...new Set(uncovered)])}: check that each exists, and expect edits that are not listed.`,
    'The plan comes from the files alone. Read the release notes of each step, and check what Helm charts and operators create.',
  ].filter((limit) => limit !== false);
}
