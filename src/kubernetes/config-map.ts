import type { SourceFile } from '../core/source-file.js';
import { entriesAt, type Entry } from '../core/value.js';
import { quote } from '../core/wording.js';
import { findDocuments } from '../repo/documents.js';
import { listScanned, listSkipped } from '../repo/listing.js';
import { defineQuery } from '../workspace/query.js';
import { generatedVersions, isMerged, versionsOf, type Version } from './applied.js';
import { isKustomized, isPatch } from './kustomize/layers.js';
import { declaresKind, loadManifests, mayHoldManifests, type ManifestOwner } from './loading.js';
import type { Manifest } from './manifest.js';

export interface ConfigMap extends Manifest {
  /** Functions, because the answers cost a search and matter only where there is something to report. */
  isPatch(): boolean;
  isKustomized(): boolean;
}

export const DATA_FIELDS = ['data', 'binaryData'] as const;

const CONFIG_MAP_OWNER: ManifestOwner = {
  kind: 'configmap',
  isCommon: true,
  isOwn: (text) => text.includes('ConfigMap') && declaresKind(text, (kind) => kind === 'ConfigMap'),
  owns: ({ apiVersion, kind }) => apiVersion === 'v1' && kind === 'ConfigMap',
};

export function dataEntries({ root }: Manifest): Entry[] {
  return DATA_FIELDS.flatMap((field) => [...entriesAt(root, field).values()]);
}

/** How a message refers to it. */
export function titleOf({ name }: Manifest): string {
  return name === undefined ? 'this ConfigMap' : `ConfigMap ${quote(name)}`;
}

/** What a project publishes for `kubectl apply`: vendored as it is, and often megabytes long. */
function isReleaseBundle({ text, derivation }: SourceFile): boolean {
  return !derivation && /^kind: CustomResourceDefinition/m.test(text) && /^kind: (Deployment|DaemonSet)/m.test(text);
}

/** Every ConfigMap, in files, heredocs and rendered templates. */
export const configMaps = defineQuery('ConfigMaps', (db): ConfigMap[] =>
  findDocuments(db, (file) => mayHoldManifests(file) && CONFIG_MAP_OWNER.isOwn(file.text)).flatMap((file) => {
    if (isReleaseBundle(file)) {
      listSkipped(db, file.path, "it defines custom resources, so it is taken for another project's release");
      return [];
    }
    const manifests = loadManifests(file, db, CONFIG_MAP_OWNER) ?? [];
    if (manifests.length > 0) listScanned(db, file.path, CONFIG_MAP_OWNER.kind);
    return manifests.map((manifest) => ({
      ...manifest,
      isPatch: () => isPatch(db, file.path),
      isKustomized: () => isKustomized(db, file.path),
    }));
  }),
);

function builtForm({ object }: Version, isKustomized: () => boolean): ConfigMap {
  const name = object.history?.hash === 'added' ? object.name?.replace(/-\w+$/, '') : object.name;
  return { ...object, name, isPatch: () => false, isKustomized };
}

/** Each as its targets get it, with those that Kustomize generates. One that no target holds is as it is written. */
export const appliedConfigMaps = defineQuery('ConfigMaps as they are applied', (db): ConfigMap[] => [
  ...db.get(configMaps).flatMap((configMap) => {
    const versions = versionsOf(db, configMap);
    if (versions.length === 0) return isMerged(db, configMap) ? [] : configMap;
    return versions.map((version) => builtForm(version, () => configMap.isKustomized()));
  }),
  ...generatedVersions(db, 'ConfigMap').flatMap((versions) =>
    versions.map((version) => builtForm(version, () => true)),
  ),
]);
