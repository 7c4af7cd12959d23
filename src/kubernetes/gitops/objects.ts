import { stringAt, valueAt } from '../../core/value.js';
import type { Manifest } from '../manifest.js';

export function groupOf({ apiVersion }: Manifest): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0));
}

export function isKind(object: Manifest, group: string, ...kinds: readonly string[]): boolean {
  return kinds.includes(object.kind) && groupOf(object) === group;
}

/** What makes two objects one in a cluster. There is none where the name or the namespace cannot be seen. */
export function identityOf(object: Manifest): string | undefined {
  if (object.name === undefined || valueAt(object.root, 'metadata', 'namespace')?.kind === 'unknown') return undefined;
  return [groupOf(object), object.kind, object.kind === 'Namespace' ? '' : object.namespace, object.name].join('/');
}

/** Flux takes its switches from a label or an annotation alike. */
export function markOn({ root }: Manifest, key: string): string | undefined {
  return (stringAt(root, 'metadata', 'annotations', key) ?? stringAt(root, 'metadata', 'labels', key))?.value;
}

export function isOn(object: Manifest, ...path: readonly string[]): boolean {
  return switchAt(object, ...path) === true;
}

export function switchAt({ root }: Manifest, ...path: readonly string[]): boolean | undefined {
  const value = valueAt(root, ...path);
  return value?.kind === 'boolean' ? value.value : undefined;
}
