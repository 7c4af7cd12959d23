import { LIMITS } from '../../core/limits.js';
import { childOf, resolveInside } from '../../core/paths.js';
import { switchAt } from '../../core/settings.js';
import { itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { isHelmRelease } from '../flux/declared.js';
import { referenceIn, resolve } from '../flux/references.js';
import { isOptional } from '../flux/variables.js';
import type { Manifest } from '../manifest.js';
import type { Target } from '../target.js';
import { chartName, type HelmRelease } from './release.js';
import { fileLayers, merged, setLayer, textLayers, type Layer } from './values.js';

function layersFrom(db: Db, target: Target, release: Manifest, item: Value): Layer[] {
  const [reference] = referenceIn(release, item);
  const object = reference && resolve(target, reference);
  const key = stringAt(item, 'valuesKey')?.value ?? 'values.yaml';
  const text = valueAt(object?.written, object?.kind === 'Secret' ? 'stringData' : 'data', key);
  const path = valueAt(item, 'targetPath');
  // What a Secret holds is never repeated.
  if (path)
    return [
      setLayer(path, text && object?.kind === 'ConfigMap' ? text : { ...path, kind: 'unknown', reason: 'encrypted' }),
    ];
  if (object?.kind !== 'ConfigMap') return ['unknown'];
  return text ? textLayers(db, text, key) : isOptional(item) ? [] : ['unknown'];
}

function chartOf(target: Target, release: Manifest): Pick<HelmRelease, 'chart' | 'version'> {
  const [reference] = referenceIn(release, valueAt(release.root, 'spec', 'chartRef'));
  const spec = reference
    ? valueAt(resolve(target, reference)?.root, 'spec')
    : valueAt(release.root, 'spec', 'chart', 'spec');
  return {
    chart: chartName((stringAt(spec, 'chart') ?? stringAt(spec, 'url'))?.value),
    version: stringAt(spec, 'version') ?? stringAt(spec, 'ref', 'semver') ?? stringAt(spec, 'ref', 'tag'),
  };
}

/** A chart that is taken from Git by a path which this repository has. */
function folderOfChart(db: Db, spec: Value | undefined): string | undefined {
  const path = stringAt(spec, 'chart', 'spec', 'chart')?.value;
  const isFromGit = stringAt(spec, 'chart', 'spec', 'sourceRef', 'kind')?.value === 'GitRepository';
  const folder = isFromGit && path !== undefined ? resolveInside('', path) : undefined;
  return folder && db.kind(childOf(folder, 'Chart.yaml')) ? folder : undefined;
}

/** `valuesFrom` in order, then `values`; but an item with a `targetPath` beats even those. */
export function fluxReleases(db: Db, target: Target): HelmRelease[] {
  return target.objects.filter(isHelmRelease).map((release) => {
    const spec = valueAt(release.root, 'spec');
    const sources = itemsAt(spec, 'valuesFrom');
    const from = (isSingle: boolean): Layer[] =>
      sources.length > LIMITS.valuesLayers
        ? ['unknown']
        : sources.flatMap((item) =>
            Boolean(valueAt(item, 'targetPath')) === isSingle ? layersFrom(db, target, release, item) : [],
          );
    const ofChart: Layer = valueAt(spec, 'chart', 'spec', 'valuesFiles') ? 'unknown' : undefined;
    const folder = folderOfChart(db, spec);
    const defaults = folder && childOf(folder, 'values.yaml');
    const own = defaults && db.kind(defaults) ? fileLayers(db, defaults) : [];
    return {
      form: 'flux',
      // With a target namespace, Flux puts that before the name.
      name:
        (valueAt(spec, 'releaseName') ?? valueAt(spec, 'targetNamespace'))
          ? stringAt(spec, 'releaseName')?.value
          : release.name,
      folder,
      skipsSchema: ['install', 'upgrade'].some((action) => switchAt(spec, action, 'disableSchemaValidation') !== false),
      ...chartOf(target, release),
      ...merged([...own, ofChart, ...from(false), valueAt(spec, 'values'), ...from(true)], release.at),
      namespace: stringAt(spec, 'targetNamespace')?.value ?? release.namespace,
      target,
      at: release.at,
    };
  });
}
