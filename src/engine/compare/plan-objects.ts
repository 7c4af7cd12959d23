import { compareText } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import { targetChanges, type TargetChange } from '../../kubernetes/gitops/changes.js';
import type { Manifest } from '../../kubernetes/manifest.js';
import type { Db } from '../../workspace/query.js';
import { shownName } from '../masking/names.js';
import type { PlanEntry } from '../report.js';

/** `Kind namespace/name`. */
function titleOf({ kind, namespace, name = '' }: Manifest): string {
  const parts = namespace === undefined || kind === 'Namespace' ? [name] : [namespace, name];
  return `${kind.replace(/\W/g, '')} ${parts.map(shownName).join('/')}`;
}

function entryOf({
  after: { path, destination },
  isComparable,
  added,
  removed,
  renamed,
  changed,
}: TargetChange): PlanEntry {
  const titles = (objects: readonly Manifest[]): string[] => objects.map(titleOf).sort(compareText);
  const objects = {
    added: titles(added),
    removed: titles(removed),
    renamed: renamed.map(({ before, after }) => ({ before: titleOf(before), after: titleOf(after) })),
    changed: titles(changed),
  };
  return {
    name: shownName(
      destination?.replace(/^\w+:\/\/(?:[^/@]*@)?|[:/].*/g, '') ?? (nameOf(path).replace(/\.ya?ml$/, '') || 'root'),
    ),
    path,
    kind: 'cluster',
    status: isComparable ? 'changed' : 'unreadable',
    hosts: { added: [], removed: [], readdressed: [], moved: [] },
    variables: [],
    ...(isComparable && { objects }),
  };
}

/** What a change does to the objects that each cluster gets from Kustomize, Flux or Argo CD. */
export function planObjects(head: Db, isWanted: (file: string) => boolean): PlanEntry[] {
  return head
    .get(targetChanges)
    .filter(({ before, after }) =>
      [before, after].some(({ path, objects }) => isWanted(path) || objects.some(({ at }) => isWanted(at.file.path))),
    )
    .map(entryOf)
    .sort((left, right) => compareText(left.path, right.path));
}
