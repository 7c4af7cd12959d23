import { isHiddenIn, pairing } from '../../cluster/changes.js';
import { isInstalled, type Cluster } from '../../cluster/cluster.js';
import type { Finding } from '../../core/finding.js';
import { traceToFile, type Span } from '../../core/source-file.js';
import { listedFiles } from '../../repo/listing.js';
import { defineComparison, defineInput } from '../../workspace/query.js';

/** The clusters of the base that the head lacks. */
export const vanishedClusters = defineComparison('vanished clusters', ({ after }) => {
  const { added, removed } = after.get(pairing);
  // Settings without nodes that are still checked have only become part of another cluster.
  const isAbsorbed = ({ nodes, path }: Cluster): boolean =>
    nodes.length === 0 && added.length > 0 && after.get(listedFiles).validated.has(path);
  return removed
    .filter((cluster) => isInstalled(cluster) && !isAbsorbed(cluster) && !isHiddenIn(after, cluster))
    .map((cluster) => {
      const { file } = traceToFile(cluster.at).span;
      return { cluster, at: (after.read(file.path) ?? file).lineSpan(1) };
    });
});

/** An old error that keeps changed files from being read. */
export interface BlindSpot {
  readonly at: Span;
  readonly cause: Finding;
  readonly changed: readonly string[];
}

/** The engine sets it, once it knows which errors are old. */
export const blindSpots = { ...defineInput<readonly BlindSpot[]>('blind spots', []), needsBase: true };
