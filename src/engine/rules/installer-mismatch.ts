import { rejectedInventories } from '../../ansible/discovery/registry.js';
import { clusters } from '../../cluster/assemble.js';
import { isInstalled } from '../../cluster/cluster.js';
import { oneNode } from '../../cluster/rules/example.js';
import { spanOf } from '../../core/diagnostic.js';
import { defineRule } from '../../core/rule.js';
import { traceToFile } from '../../core/source-file.js';
import { quote } from '../../core/wording.js';
import { problems } from '../../formats/problem.js';
import { declaredClusters, declaredClustersOf } from '../../repo/scope.js';
import { wholeRevision } from '../../workspace/query.js';
import { CONFIG_OBJECT } from '../config/mistake.js';

const declaring = (installer: string): Record<string, string> => ({
  '.cluster-preflight.yml': `clusters:\n  lab:\n    files: [cluster.yml]\n    installer: ${installer}\n`,
});

export default defineRule({
  id: 'config/installer-mismatch',
  on: wholeRevision,
  severity: 'warning',
  summary: "A declared cluster's files are those of the installer that it names.",
  example: { given: oneNode(''), wrong: declaring('rke2'), right: declaring('rke') },
  check(db, report) {
    if (db.get(declaredClusters).length === 0) return;
    const unreadable = [
      ...db.get(problems).map(({ at }) => traceToFile(spanOf(at)).span.file.path),
      ...db.get(rejectedInventories).map(({ path }) => path),
    ];
    const excused = new Set(unreadable.flatMap((path) => declaredClustersOf(db, path)));
    const byName = new Map(
      db
        .get(clusters)
        .filter(isInstalled)
        .map((cluster) => [cluster.name, cluster]),
    );
    for (const declared of db.get(declaredClusters)) {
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
