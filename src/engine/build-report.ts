import { clusters, isInstalled, type Cluster } from '../cluster/cluster.js';
import type { Finding } from '../finding/finding.js';
import { compareText } from '../source/collections.js';
import { ancestorsOf } from '../source/paths.js';
import type { Analysis } from './context.js';
import type { Judgement } from './judge.js';
import type { ConfigurationChange, Report } from './report.js';
import { worstFirst } from './run-rules.js';
import { countFindings, summariseCluster } from './summarise.js';

const NOT_RECOGNISED = 'it is not recognised as an inventory or as the file of a known installer';

/** Puts the results in order, narrowed to `paths`. */
export function buildReport(
  head: Analysis,
  judgement: Judgement,
  paths: readonly string[],
  configuration: ConfigurationChange | undefined,
): Report {
  const asked = new Set(paths);
  const isWanted = (file: string): boolean =>
    asked.has('') || [file, ...ancestorsOf(file)].some((step) => asked.has(step));
  const isWantedCluster = ({ files }: Cluster): boolean => [...files].some(isWanted);
  const wanted = <T extends Finding>(findings: readonly T[]): T[] =>
    findings.filter(({ file }) => isWanted(file)).sort(worstFirst);
  const sorted = (files: Iterable<readonly [string, string]>): (readonly [string, string])[] =>
    [...files].filter(([file]) => isWanted(file)).sort(([left], [right]) => compareText(left, right));

  const named = paths.filter(
    (path) => head.workspace.realPath(path) === path && head.workspace.kind(path) !== 'folder',
  );
  const unrecognised = named.map((path) => {
    const opened = head.workspace.sniff(path);
    return [path, 'reason' in opened ? opened.reason : NOT_RECOGNISED] as const;
  });
  const skipped = [...new Map([...unrecognised, ...head.skippedFiles])].filter(
    ([file]) => !head.checkedFiles.has(file),
  );
  return {
    version: 1,
    findings: wanted(judgement.fresh.map(({ finding }) => finding)),
    files: {
      checked: sorted(head.checkedFiles).map(([file, kind]) => ({ file, kind })),
      skipped: sorted(skipped).map(([file, reason]) => ({ file, reason })),
    },
    clusters: head
      .all(clusters)
      .filter(isInstalled)
      .filter(isWantedCluster)
      .map(summariseCluster)
      .sort((left, right) => compareText(left.path, right.path)),
    suppressed: wanted(judgement.suppressed.map(({ finding, reason }) => ({ ...finding, reason }))),
    changes: judgement.comparison?.plan(isWantedCluster) ?? [],
    existing: countFindings(wanted(judgement.existing.map(({ finding }) => finding))),
    ...(configuration && { configuration: { ...configuration, silenced: wanted(configuration.silenced) } }),
  };
}
