import { LIMITS } from '../../core/limits.js';
import { defineQuery } from '../../workspace/query.js';
import {
  allKustomizations,
  kustomizationAt,
  ownKustomizations,
  type Include,
  type Kustomization,
} from './kustomization.js';

type Cut = 'cycle' | 'limit' | 'too-many';

export interface Graph {
  /** The entries that a build must not follow. */
  readonly cut: ReadonlyMap<Include, Cut>;
  /** The folders that were searched for such entries. */
  readonly searched: ReadonlySet<string>;
}

interface Size {
  readonly depth: number;
  /** A base is built once, but a component anew wherever it is listed. */
  readonly components: number;
  /** About how many it builds. */
  readonly objects: number;
}

const objectsIn = defineQuery(
  'about how many objects a file holds',
  (db, path: string) => db.read(path)?.text.match(/^(?:- )?kind:|"apiVersion"/gm)?.length ?? 0,
);

export const includeGraph = defineQuery('what kustomizations include', (db): Graph => {
  const cut = new Map<Include, Cut>();
  const sizes = new Map<string, Size>();
  const open = new Set<string>();
  const brought = new Map<Include, number>();

  function visit({ folder, includes }: Kustomization): Size {
    const known = sizes.get(folder);
    if (known) return known;
    open.add(folder);
    let [depth, components, objects] = [1, 1, 0];
    for (const include of includes) {
      if (include.place.is === 'file') objects += db.get(objectsIn, include.place.path);
      const child = include.place.is === 'folder' ? db.get(kustomizationAt, include.place.path) : undefined;
      if (!child) continue;
      const size = open.has(child.folder) || open.size >= LIMITS.kustomizeDepth ? undefined : visit(child);
      const more = include.isComponent ? (size?.components ?? 0) : 0;
      if (!size || size.depth >= LIMITS.kustomizeDepth || components + more > LIMITS.kustomizeComponents)
        cut.set(include, open.has(child.folder) ? 'cycle' : 'limit');
      else {
        [depth, components, objects] = [Math.max(depth, size.depth + 1), components + more, objects + size.objects];
        brought.set(include, size.objects);
      }
    }
    open.delete(folder);
    const size = { depth, components, objects: Math.min(objects, LIMITS.builtObjects) };
    sizes.set(folder, size);
    return size;
  }

  for (const kustomization of db.get(allKustomizations)) visit(kustomization);
  if ([...brought.values()].reduce((sum, objects) => sum + objects, 0) > LIMITS.includedObjects)
    for (const [include, objects] of brought) if (objects > LIMITS.objectsOfSmallBase) cut.set(include, 'too-many');
  return { cut, searched: new Set(sizes.keys()) };
});

/** The folders of the owner's kustomizations that no other includes, without components. */
export const rootFolders = defineQuery('kustomizations that nothing includes', (db): string[] => {
  const own = db.get(ownKustomizations);
  const included = new Set(
    own.flatMap(({ includes }) => includes.flatMap(({ place }) => (place.is === 'folder' ? place.path : []))),
  );
  return own.filter(({ folder, isComponent }) => !isComponent && !included.has(folder)).map(({ folder }) => folder);
});
