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
