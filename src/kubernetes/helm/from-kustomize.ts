import { folderOf, resolveInside } from '../../core/paths.js';
import { withUnknowns } from '../../core/unknowns.js';
import { itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { hasRole } from '../../repo/files.js';
import type { Db } from '../../workspace/query.js';
import { kustomizationAt } from '../kustomize/index.js';
import type { Target } from '../target.js';
import type { HelmRelease } from './release.js';
import { fileLayers, merged, type Layer } from './values.js';

function layersOf(db: Db, chart: Value, folder: string): Layer[] {
  const read = (path: Value): Layer[] =>
    fileLayers(db, path.kind === 'string' ? resolveInside(folder, path.value) : undefined);
  const file = [valueAt(chart, 'valuesFile') ?? []].flat().flatMap(read);
  const inline = [valueAt(chart, 'valuesInline') ?? []].flat().map(withUnknowns);
  const manner = stringAt(chart, 'valuesMerge')?.value;
  const first =
    manner === 'merge'
      ? [...inline, ...file]
      : manner === 'replace' && inline.length > 0
        ? inline
        : [...file, ...inline];
  return [...first, ...itemsAt(chart, 'additionalValuesFiles').flatMap(read)];
}

/** Each item of `helmCharts` leaves a gap in the build, at its own place. */
export function kustomizeReleases(db: Db, target: Target): HelmRelease[] {
  return target.gaps.flatMap(({ kind, at }): HelmRelease[] => {
    if (kind !== 'chart' || !hasRole(at.file.path, 'kustomization')) return [];
    const folder = folderOf(at.file.path);
    const root = db.get(kustomizationAt, folder)?.root;
    const chart = itemsAt(root, 'helmCharts').find(({ start }) => start === at.start);
    const name = stringAt(chart, 'name');
    if (!chart || !name) return [];
    const namespace = (stringAt(chart, 'namespace') ?? stringAt(root, 'namespace'))?.value;
    const version = stringAt(chart, 'version');
    return [
      {
        form: 'kustomize',
        chart: name.value,
        version,
        namespace,
        ...merged(layersOf(db, chart, folder), name),
        target,
        at: name,
      },
    ];
  });
}
