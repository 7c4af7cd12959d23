import { childOf } from '../../core/paths.js';
import { switchAt } from '../../core/settings.js';
import { isEmpty, itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import type { Db } from '../../workspace/query.js';
import type { SourceContent } from '../argo/content.js';
import { sourcesIn } from '../argo/declared.js';
import type { ArgoDelivery, ArgoTarget } from '../argo/tree.js';
import { valuesFilesOf } from '../argo/values-files.js';
import { chartName, type HelmRelease } from './release.js';
import { fileLayers, merged, setLayer, textLayers, type Layer } from './values.js';

/** `valueFiles`, then `valuesObject` or else `values`, then `parameters`. */
function layersOf(db: Db, { owner, contents }: ArgoDelivery, content: SourceContent): Layer[] {
  const helm = valueAt(content.source, 'helm');
  const written = sourcesIn(valueAt(owner.written, 'spec'))[contents.indexOf(content)];
  const object = valueAt(helm, 'valuesObject');
  return [
    ...valuesFilesOf(db, content, contents).flatMap((file) =>
      fileLayers(db, file.is === 'file' ? file.path : undefined),
    ),
    ...(isEmpty(object) ? textLayers(db, valueAt(written, 'helm', 'values'), 'values') : [object]),
    ...itemsAt(helm, 'parameters').map((item) => {
      const forced = valueAt(item, 'forceString');
      return setLayer(valueAt(item, 'name'), valueAt(item, 'value'), forced?.kind === 'boolean' && forced.value);
    }),
    isEmpty(valueAt(helm, 'fileParameters')) ? undefined : 'unknown',
  ];
}

function isSwitchedOff(dependency: Value, values: Value): boolean {
  const conditions = stringAt(dependency, 'condition')?.value.split(',') ?? [];
  const decided = conditions
    .map((path) => valueAt(values, ...path.trim().split('.')))
    .find((value) => value?.kind === 'boolean');
  return decided?.value === false;
}

/** A chart in the repository, and each of its dependencies with the values under its name. */
function localReleases(
  db: Db,
  folder: string,
  layers: readonly Layer[],
  given: Pick<HelmRelease, 'namespace' | 'target' | 'at' | 'skipsSchema'>,
): HelmRelease[] {
  const file = db.read(childOf(folder, 'Chart.yaml'));
  const [chart] = file ? parseYaml(file, 'kubernetes').documents : [];
  const defaults = childOf(folder, 'values.yaml');
  const own = merged([...(db.kind(defaults) ? fileLayers(db, defaults) : []), ...layers], given.at);
  const dependencies = itemsAt(chart, 'dependencies').flatMap((dependency): HelmRelease[] => {
    const name = stringAt(dependency, 'name');
    if (!name || isSwitchedOff(dependency, own.values)) return [];
    const { values, isComplete } = merged(
      [valueAt(own.values, stringAt(dependency, 'alias')?.value ?? name.value)],
      name,
    );
    const version = stringAt(dependency, 'version');
    return [
      {
        ...given,
        form: 'wrapper',
        wrapper: { values: own.values, folder },
        chart: name.value,
        version,
        values,
        isComplete: isComplete && own.isComplete,
        at: name,
      },
    ];
  });
  // A wrapper often has the name of what it wraps, and is not that chart.
  const name = stringAt(chart, 'name')?.value;
  const wraps = itemsAt(chart, 'dependencies').some((dependency) => stringAt(dependency, 'name')?.value === name);
  return [
    ...(wraps
      ? []
      : [{ ...given, ...own, form: 'argo' as const, folder, chart: name, version: stringAt(chart, 'version') }]),
    ...dependencies,
  ];
}

export function argoReleases(db: Db, target: ArgoTarget): HelmRelease[] {
  return target.deliveries.flatMap((delivery) =>
    delivery.contents.flatMap((content): HelmRelease[] => {
      const { type, source, folder } = content;
      if (type !== 'helm' && !valueAt(source, 'helm')) return [];
      const { root, at } = delivery.owner;
      const given = {
        namespace: stringAt(root, 'spec', 'destination', 'namespace')?.value,
        target,
        at,
        skipsSchema: switchAt(source, 'helm', 'skipSchemaValidation') !== false,
      };
      const layers = layersOf(db, delivery, content);
      if (type === 'helm' && folder !== undefined) return localReleases(db, folder, layers, given);
      const named =
        stringAt(source, 'chart') ??
        (stringAt(source, 'path')?.value === '.' ? stringAt(source, 'repoURL') : stringAt(source, 'path'));
      return [
        {
          ...given,
          ...merged(layers, at),
          form: 'argo',
          chart: chartName(named?.value),
          version: stringAt(source, 'targetRevision'),
        },
      ];
    }),
  );
}
