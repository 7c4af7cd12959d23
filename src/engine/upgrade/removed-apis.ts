import type { Cluster } from '../../cluster/cluster.js';
import { traceToFile } from '../../core/source-file.js';
import { stringAt } from '../../core/value.js';
import { compareMinors } from '../../core/version.js';
import { quote } from '../../core/wording.js';
import { destinedObjects, removalOf } from '../../kubernetes/shapes/index.js';
import type { Db } from '../../workspace/query.js';
import { belongsTo, belongsToOthers } from './pins.js';
import type { UpgradeEdit } from './plan.js';

export const REMOVED_API = 'kubernetes/removed-api';

/**
 * The manifests whose API version is gone after `from` and by `to`. The rule would miss those that nothing ties to a
 * cluster, and cannot tell which of several clusters a shared one is a fault for.
 */
export function removedApis(db: Db, cluster: Cluster, from: string | undefined, to: string): UpgradeEdit[] {
  const edits = db.get(destinedObjects).flatMap(({ object, set }): UpgradeEdit[] => {
    const [removal, at] = [removalOf(object), stringAt(object.root, 'apiVersion')];
    if (!removal || !at || compareMinors(removal.until, to) > 0 || compareMinors(removal.until, from ?? '') <= 0)
      return [];
    const { file, start } = traceToFile(at).span;
    if (belongsToOthers(db, cluster, file.path)) return [];
    const isApplied = set.isApplied && belongsTo(db, cluster, file.path);
    const remedy = removal.replacement
      ? `Move it to ${quote(removal.replacement)} before this step; the fields may differ.`
      : 'The kind has no replacement: remove the object before this step.';
    return [
      {
        file: file.path,
        line: file.position(start).line,
        kind: isApplied ? 'error' : 'warning',
        message: `Kubernetes ${removal.until} no longer serves ${object.kind} in ${quote(object.apiVersion)}`,
        help: isApplied ? remedy : `${remedy} No file shows that it is applied to this cluster.`,
        rule: REMOVED_API,
      },
    ];
  });
  return [...new Map(edits.map((edit) => [`${edit.file}:${edit.line}`, edit])).values()];
}
