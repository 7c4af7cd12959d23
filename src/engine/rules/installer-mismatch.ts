import { rejectedInventories } from '../../ansible/index.js';
import { clusters, isInstalled } from '../../cluster/cluster.js';
import { oneNode } from '../../cluster/rules/example.js';
import { defineRule } from '../../finding/rule.js';
import { quote } from '../../finding/wording.js';
import { spanOf } from '../../finding/diagnostic.js';
import { problems } from '../../formats/problem.js';
import { traceToFile } from '../../source/source-file.js';
import { CONFIG_OBJECT } from '../config/mistake.js';
import { analyses } from '../context.js';

const declaring = (installer: string): Record<string, string> => ({
  '.cluster-preflight.yml': `clusters:\n  lab:\n    files: [cluster.yml]\n    installer: ${installer}\n`,
});

export default defineRule({
  id: 'config/installer-mismatch',
  on: analyses,
  severity: 'warning',
  summary: "A declared cluster's files are those of the installer that it names.",
  example: { given: oneNode(''), wrong: declaring('rke2'), right: declaring('rke') },
  check(analysis, report) {
    if (analysis.declaredClusters.length === 0) return;
    const unreadable = [
      ...analysis.all(problems).map(({ at }) => traceToFile(spanOf(at)).span.file.path),
      ...analysis.all(rejectedInventories).map(({ path }) => path),
    ];
    const excused = new Set(unreadable.flatMap((path) => analysis.declaredClustersOf(path)));
    const byName = new Map(
      analysis
        .all(clusters)
        .filter(isInstalled)
        .map((cluster) => [cluster.name, cluster]),
    );
    for (const declared of analysis.declaredClusters) {
      const { name, installer } = declared;
      const found = byName.get(name)?.installer;
      if (!installer || installer.at.file.path === CONFIG_OBJECT || excused.has(declared)) continue;
      if (found === installer.name) continue;
      report({
        at: installer,
        message: `The cluster ${quote(name)} is declared for ${installer.name}, but its files are ${found ? `for ${found}` : 'not recognised as such'}`,
        help: `The rules for ${installer.name} did not run on it. Correct "installer", or the cluster's "inventory" and "files".`,
      });
    }
  },
});
