import type { Diagnostic } from '../../core/diagnostic.js';
import { replaceWithin } from '../../core/fix.js';
import { quote } from '../../core/wording.js';
import { ancestorsOf, childOf, folderOf, isWithin, nameOf } from '../../core/paths.js';
import { didYouMean } from '../../core/suggest.js';
import { valueAt, type StringValue } from '../../core/value.js';
import { hasRole } from '../../repo/files.js';
import type { Db } from '../../workspace/query.js';
import { builtFile, builtFolder, type KustomizeBuild } from '../kustomize/index.js';
import { isClusterWide, resourceOf } from '../kustomize/resource.js';
import type { Manifest } from '../manifest.js';

/** Of kustomizations and manifest files together. */
export function buildOf(db: Db, entries: readonly string[]): KustomizeBuild {
  const builds = entries.map((path): KustomizeBuild =>
    hasRole(path, 'kustomization') ? db.get(builtFolder, folderOf(path)) : db.get(builtFile, path),
  );
  return {
    objects: builds.flatMap(({ objects }) => objects),
    gaps: builds.flatMap(({ gaps }) => gaps),
    fields: builds.flatMap(({ fields }) => fields ?? []),
  };
}

/** False for what a submodule or a sparse checkout hides. */
export function isAbsent(db: Db, path: string): boolean {
  const opened = db.kind(path) === undefined ? db.sniff(path) : undefined;
  return opened !== undefined && 'cause' in opened && opened.cause === 'missing';
}

/** The one path that differs from an absent one by a typo, or by a folder too many or too few. */
function pathMeant(db: Db, path: string, kind: 'file' | 'folder'): string | undefined {
  const names = path.split('/');
  const fits = (candidate: string): boolean => db.kind(candidate) === kind;
  const typos: string[] = [];
  const others: string[] = [];
  for (const [index, name] of names.entries()) {
    const [before, after] = [names.slice(0, index).join('/'), names.slice(index + 1)];
    const joined = (...middle: string[]): string => childOf(before, [...middle, ...after].join('/'));
    const siblings = db.list(before);
    const fitting = siblings.filter((sibling) => fits(joined(sibling)));
    // Where the rest of the path confirms it, even a short name may have a typo.
    const meant = didYouMean(name, fitting, after.length > 0 ? 2 : undefined);
    if (meant !== undefined) typos.push(joined(meant));
    others.push(...siblings.map((sibling) => joined(sibling, name)), ...(after.length > 0 ? [joined()] : []));
  }
  const [first, ...more] = new Set(
    typos.length > 0 ? typos : others.filter((other) => fits(other) && nameOf(other) === nameOf(path)),
  );
  return more.length === 0 ? first : undefined;
}

/** As `kubectl --namespace` does: only for an object that names none, and is of a kind that has one. */
export function withDefaultNamespace(object: Manifest, namespace: string | undefined): Manifest {
  const isOpen = !valueAt(object.root, 'metadata', 'namespace') && !isClusterWide(resourceOf(object.written));
  return isOpen && namespace ? { ...object, namespace } : object;
}

/** The words for a path that is not there. `written` leads to `path`. */
export function absentPathFinding(db: Db, written: StringValue, path: string, kind: 'file' | 'folder'): Diagnostic {
  const found = pathMeant(db, path, kind);
  // What is written may be relative to anything, so only its end can be replaced.
  const shared = ancestorsOf(path).find((above) => found !== undefined && isWithin(found, above)) ?? '';
  const [old, meant] = [path, found].map((each) => each?.slice(shared === '' ? 0 : shared.length + 1));
  const start = old === undefined || meant === undefined ? -1 : written.value.lastIndexOf(old);
  const corrected = start < 0 ? undefined : `${written.value.slice(0, start)}${meant ?? ''}`;
  return {
    at: written,
    message: `The ${kind === 'file' ? 'file' : 'path'} ${quote(written.value)} does not exist${corrected ? `; did you mean ${quote(corrected)}?` : ''}`,
    fix: corrected ? replaceWithin(written, written.value, corrected, 'unsafe') : undefined,
    identity: written.value,
  };
}
