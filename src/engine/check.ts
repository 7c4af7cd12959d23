import { clusters, isInstalled } from '../cluster/cluster.js';
import { diskWorkspace } from '../source/disk.js';
import { analyse } from './analyse.js';
import type { CheckOptions } from './options.js';
import type { Report } from './report.js';
import { builtInRules } from './rule-list.js';
import { runRules, worstFirst } from './run-rules.js';
import { summariseCluster } from './summarise.js';

export async function check(options: CheckOptions = {}): Promise<Report> {
  const workspace = options.workspace ?? diskWorkspace(options.root ?? '.');
  const installers = new Map(options.installers?.map((text) => text.split('@') as [string, string]));
  const analysis = await analyse(workspace, {
    declaredClusters: [],
    isExcluded: () => false,
    askedFor: options.paths ?? [],
    installers,
  });
  const detections = runRules(
    [...builtInRules, ...(options.rules ?? [])],
    (subject) => analysis.all(subject),
    new Map(),
  );
  return {
    version: 1,
    findings: detections.map(({ finding }) => finding).sort(worstFirst),
    files: {
      checked: [...analysis.checkedFiles].map(([file, kind]) => ({ file, kind })),
      skipped: [...analysis.skippedFiles].map(([file, reason]) => ({ file, reason })),
    },
    clusters: analysis.all(clusters).filter(isInstalled).map(summariseCluster),
    suppressed: [],
    changes: [],
    existing: { errors: 0, warnings: 0, notices: 0 },
  };
}
