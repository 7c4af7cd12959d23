import { entriesAt, isEmpty, stringAt, valueAt } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { findDocuments } from '../../repo/documents.js';
import { isKind } from '../../kubernetes/gitops/objects.js';
import { loadManifests, mayHoldManifests, type ManifestOwner } from '../../kubernetes/loading.js';
import type { Manifest } from '../../kubernetes/manifest.js';
import { targets, type Target } from '../../kubernetes/target.js';
import { chartName, type HelmRelease } from '../../kubernetes/helm/release.js';
import { merged, setLayer, textLayers, type Layer } from '../../kubernetes/helm/values.js';
import { listScanned } from '../../repo/listing.js';

const OWNER: ManifestOwner = {
  kind: 'manifest',
  isCommon: true,
  isOwn: (text) => /^apiVersion: *["']?helm\.cattle\.io\//m.test(text),
  owns: (object) => isKind(object, 'helm.cattle.io', 'HelmChart', 'HelmChartConfig'),
};

function layersOf(db: Db, { root, written }: Manifest): Layer[] {
  return [
    ...textLayers(db, valueAt(written, 'spec', 'valuesContent'), 'valuesContent'),
    valueAt(root, 'spec', 'values'),
    isEmpty(valueAt(root, 'spec', 'valuesSecrets')) ? undefined : 'unknown',
  ];
}

/** The HelmChart's values, then those of its HelmChartConfig, then `set`. A HelmChartConfig alone is for a chart that the installer brings. */
function releasesAmong(db: Db, objects: readonly Manifest[], target: Target | undefined): HelmRelease[] {
  const own = objects.filter((object) => OWNER.owns(object));
  return own.flatMap((object): HelmRelease[] => {
    const twins = own.filter(({ name, namespace }) => name === object.name && namespace === object.namespace);
    const [charts, configs] = ['HelmChart', 'HelmChartConfig'].map((kind) =>
      twins.filter((twin) => twin.kind === kind),
    );
    const isChart = object.kind === 'HelmChart';
    if (!isChart && charts?.length) return [];
    const spec = valueAt(object.root, 'spec');
    // Of several HelmChartConfigs, each is another cluster's.
    const added = (configs ?? []).flatMap((config) =>
      configs?.length === 1 ? layersOf(db, config) : ['unknown' as const],
    );
    const set = [...entriesAt(spec, 'set').values()].map(({ key, value }) => setLayer(key, value));
    return [
      {
        form: 'installer',
        chart: isChart ? chartName(stringAt(spec, 'chart')?.value) : object.name,
        version: stringAt(spec, 'version'),
        namespace: stringAt(spec, 'targetNamespace')?.value ?? object.namespace,
        ...merged(isChart ? [...layersOf(db, object), ...added, ...set] : layersOf(db, object), object.at),
        isBundled: !isChart,
        target,
        at: object.at,
      },
    ];
  });
}

/** Those in files, heredocs and rendered templates that are part of no target. */
function looseReleases(db: Db, all: readonly Target[]): HelmRelease[] {
  const applied = new Set(
    all.flatMap(({ objects }) => objects.filter((object) => OWNER.owns(object)).map(({ written }) => written.file)),
  );
  const objects = findDocuments(
    db,
    (file) => OWNER.isOwn(file.text) && mayHoldManifests(file) && !applied.has(file),
  ).flatMap((file) => {
    const found = loadManifests(file, db, OWNER) ?? [];
    if (found.length > 0) listScanned(db, file.path, OWNER.kind);
    return found;
  });
  return releasesAmong(db, objects, undefined);
}

/** The charts that the Helm controller of K3s and RKE2 installs. */
export function helmChartReleases(db: Db): HelmRelease[] {
  const all = db.get(targets);
  return [...all.flatMap((target) => releasesAmong(db, target.objects, target)), ...looseReleases(db, all)];
}
