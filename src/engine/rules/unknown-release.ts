import { clusters } from '../../cluster/assemble.js';
import { isInstalled } from '../../cluster/cluster.js';
import { defineRule } from '../../core/rule.js';
import type { Span } from '../../core/source-file.js';
import { listedFiles } from '../../repo/listing.js';
import { declaredClusters, statedRelease } from '../../repo/scope.js';
import { wholeRevision, type Db } from '../../workspace/query.js';
import { coverageMissing, INSTALLERS } from '../config/installer.js';
import { CONFIG_OBJECT } from '../config/mistake.js';

const INVENTORY = '[kube_control_plane]\nnode1\n[etcd]\nnode1\n[kube_node]\nnode1\n';

const declaring = (release: string): Record<string, string> => ({
  '.cluster-preflight.yml': `clusters:\n  lab:\n    inventory: hosts.ini\n    installer: kubespray@${release}\n`,
});

/** An option has no line of its own, so its finding goes on the clusters that it is for, or else on any checked file. */
function placesFor(db: Db, installer: string): Span[] {
  const own = db
    .get(clusters)
    .filter(isInstalled)
    .filter((cluster) => cluster.installer === installer);
  const { validated, scanned } = db.get(listedFiles);
  const paths = [...validated.keys()];
  const path = paths.find((each) => !scanned.has(each)) ?? paths[0];
  const fallback = path === undefined ? undefined : db.read(path)?.span(0, 0);
  return own.length > 0 ? own.map(({ at }) => at) : fallback ? [fallback] : [];
}

export default defineRule({
  id: 'config/unknown-release',
  on: wholeRevision,
  severity: 'warning',
  summary: 'A release that the installer option or a declared cluster names is one that our data covers.',
  example: { given: { 'hosts.ini': INVENTORY }, wrong: declaring('9.0.0'), right: declaring('2.30.0') },
  check(db, report) {
    const paths = [
      '',
      ...db.get(declaredClusters).flatMap(({ inventory, files }) => [...inventory, ...files.keys()].slice(0, 1)),
    ];
    const stated = INSTALLERS.flatMap((name) =>
      paths.flatMap((path) => {
        const release = statedRelease(db, name, path);
        return release ? { ...release, name } : [];
      }),
    );
    for (const { name, version, at } of stated) {
      const coverage = coverageMissing(name, version);
      if (!coverage) continue;
      for (const place of at && at.file.path !== CONFIG_OBJECT ? [at] : placesFor(db, name))
        report({
          at: place,
          message: `There is no data for ${name} ${version}, only for ${coverage.tool} ${coverage.oldest} to ${coverage.newest}`,
          help: 'What that release adds or removes goes unchecked, and a fault that depends on the release is a warning at most. Correct the version, or update cluster-preflight.',
          identity: `${name} ${version}`,
        });
    }
  },
});
