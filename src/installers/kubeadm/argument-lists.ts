import type { Violation, ViolationKind } from '../../formats/schema/index.js';
import { entryAt, type Entry } from '../../core/value.js';
import { isReadable, kindsWith, type KubeadmDocument } from './config.js';

const PLACES = [
  ...['apiServer', 'controllerManager', 'scheduler'].map((component) => [component, 'extraArgs']),
  ['etcd', 'local', 'extraArgs'],
  ['nodeRegistration', 'kubeletExtraArgs'],
];

/** The flags of a document that have the form of the other API version: a mapping in v1beta4, a list before it. */
export function argumentsInOtherForm(document: KubeadmDocument): { path: string[]; entry: Entry }[] {
  if (document.version === undefined || !isReadable(document)) return [];
  const wrongKind = document.version === 'v1beta4' ? 'map' : 'list';
  return PLACES.flatMap((path) => {
    const entry = entryAt(document.root, ...path);
    return entry?.value.kind === wrongKind && kindsWith(path[0] ?? '').includes(document.kind) ? { path, entry } : [];
  });
}

/** A document's violations of these kinds, but for those that follow from flags in the wrong form. */
export function ofKinds(document: KubeadmDocument, ...kinds: readonly ViolationKind[]): Violation[] {
  const excused = argumentsInOtherForm(document).map(({ path }) => path);
  return document.violations.filter(
    ({ kind, path }) =>
      kinds.includes(kind) && !excused.some((prefix) => prefix.every((step, index) => path[index] === step)),
  );
}
