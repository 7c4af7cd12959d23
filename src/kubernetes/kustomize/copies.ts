import { childOf, isWithin, resolveInside } from '../../core/paths.js';
import { defineCollection, type Db } from '../../workspace/query.js';

/** A file or a folder of a source, and its place in an artifact. */
export interface Copy {
  readonly source: string;
  readonly from: string;
  readonly to: string;
}

/** Folders that are put together before a build, so that a relative path may lead from one into another. */
export const assemblies = defineCollection<readonly Copy[]>('folders that are copied together before a build');

function moved(path: string, from: string, to: string): string | undefined {
  if (!isWithin(path, from)) return undefined;
  return path === from ? to : childOf(to, from === '' ? path : path.slice(from.length + 1));
}

/** Whether an entry of the kustomization in `folder` leads to something once the folder is copied. */
export function isCopiedIn(db: Db, folder: string, entry: string): boolean {
  return db.get(assemblies).some((copies) =>
    copies.some((own) => {
      const start = moved(folder, own.from, own.to);
      const end = start === undefined ? undefined : resolveInside(start, entry);
      return copies.some((other) => {
        const origin = end === undefined ? undefined : moved(end, other.to, other.from);
        return origin !== undefined && (other.source !== own.source || db.kind(origin) !== undefined);
      });
    }),
  );
}
