import { clusters } from '../cluster/assemble.js';
import { isInstalled, type Cluster } from '../cluster/cluster.js';
import { compareText } from '../core/collections.js';
import type { Finding } from '../core/finding.js';
import { ancestorsOf } from '../core/paths.js';
import type { Db } from '../workspace/query.js';
import { summariseFleet } from './fleet/index.js';
import { planObjects } from './compare/plan-objects.js';
import { uncheckedChanges } from './compare/unchecked.js';
import type { Judgement } from './judge.js';
import { listFiles } from './list-files.js';
import { listUnknowns } from './list-unknowns.js';
import type { ConfigurationChange, Report } from './report.js';
import { worstFirst } from './run-rules.js';
import { countFindings, summariseCluster } from './summarise.js';

/** Puts the results in order, narrowed to `paths`. With `fleetDay`, it adds the fleet as of that day. */
export function buildReport(
  head: Db,
  judgement: Judgement,
  paths: readonly string[],
  configuration: ConfigurationChange | undefined,
  fleetDay?: string,
): Report {
  const asked = new Set(paths);
  const isWanted = (file: string): boolean =>
    asked.has('') || [file, ...ancestorsOf(file)].some((step) => asked.has(step));
  const isWantedCluster = ({ files }: Cluster): boolean => [...files].some(isWanted);
  const wanted = <T extends Finding>(findings: readonly T[]): T[] =>
    findings.filter(({ file }) => isWanted(file)).sort(worstFirst);
  const files = listFiles(head, judgement, paths, isWanted);
  const unknowns = listUnknowns(head, files);
  const unchecked = judgement.comparison ? uncheckedChanges(head, judgement.comparison, files, isWanted) : [];
  return {
    version: 1,
    findings: wanted(judgement.fresh.map(({ finding }) => finding)),
    files: { ...files, ...(unchecked.length > 0 && { changedUnchecked: unchecked }) },
    clusters: head
      .get(clusters)
      .filter(isInstalled)
      .filter(isWantedCluster)
      .map(summariseCluster)
      .sort((left, right) => compareText(left.path, right.path)),
    suppressed: wanted(
      judgement.suppressed.map(({ finding, reason, edit }) => ({
        ...finding,
        reason,
        ...(edit && { editedBy: edit.by }),
      })),
    ),
    ...(unknowns.length > 0 && { unknowns }),
    changes: judgement.comparison
      ? [...judgement.comparison.plan(isWantedCluster), ...planObjects(head, isWanted)]
      : [],
    existing: countFindings(wanted(judgement.existing.map(({ finding }) => finding))),
    ...(judgement.failedRules.length > 0 && { failedRules: judgement.failedRules }),
    ...(fleetDay !== undefined && { fleet: summariseFleet(head, fleetDay, isWantedCluster) }),
    ...(configuration && { configuration: { ...configuration, silenced: wanted(configuration.silenced) } }),
  };
}
