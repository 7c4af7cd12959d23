import { defineSubject } from '../../finding/subject.js';
import { quote } from '../../finding/wording.js';
import type { SourceFile } from '../../source/source-file.js';
import { entriesAt, type Entry } from '../../source/value.js';
import { declaresKind, type ManifestOwner } from './loading.js';
import type { Manifest } from './manifest.js';

export interface ConfigMap extends Manifest {
  /** Functions, because the answers cost a search and matter only where there is something to report. */
  isPatch(): boolean;
  isKustomized(): boolean;
}

/** Every ConfigMap, in files, heredocs and rendered templates. */
export const configMaps = defineSubject<ConfigMap>('ConfigMaps');

export const DATA_FIELDS = ['data', 'binaryData'] as const;

export const CONFIG_MAP_OWNER: ManifestOwner = {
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
export function isReleaseBundle({ text, derivation }: SourceFile): boolean {
  return !derivation && /^kind: CustomResourceDefinition/m.test(text) && /^kind: (Deployment|DaemonSet)/m.test(text);
}
