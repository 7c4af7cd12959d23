import { childOf, folderOf, nameOf, resolveInside } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { stringAt, type MapValue } from '../../core/value.js';
import { hasTemplate } from '../../formats/jinja/index.js';
import { filesAt } from '../../repo/files.js';
import type { Db } from '../../workspace/query.js';
import { listed, loopOf } from './actions.js';
import type { FileUse } from './file-uses.js';
import { isYamlPath } from './files.js';
import type { Reference } from './model.js';
import { filesUnder, under, withoutKnownFolder } from './search.js';
import { matchesParts } from './wildcards.js';

export function findFolder(db: Db, searchPath: readonly string[], name: string): string | undefined {
  if (hasTemplate(name)) return undefined;
  return under('files', searchPath)
    .map((folder) => resolveInside(folder, name))
    .find((path) => path !== undefined && db.kind(path) === 'folder');
}

function matching(db: Db, searchPath: readonly string[], glob: string): SourceFile[] {
  const folder = glob.startsWith('/') ? undefined : findFolder(db, searchPath, folderOf(glob) || '.');
  if (folder === undefined) return [];
  const names = db.list(folder).filter((name) => !name.startsWith('.') && matchesParts(nameOf(glob).split('*'), name));
  return filesAt(
    db,
    names.map((name) => childOf(folder, name)),
  );
}

/** The templates and the YAML that a task takes without naming them: by `with_fileglob`, or in a folder that it copies. */
export function filesInSet(
  db: Db,
  node: MapValue,
  searchPath: readonly string[],
  { by, kind, name }: FileUse,
): Reference<SourceFile>[] {
  if (by !== 'copy' && by !== 'template') return [];
  const loop = loopOf(node);
  const isGlob = loop?.keyword === 'with_fileglob' && /^\{\{ *item *\}\}$/.test(name.value);
  const globs = isGlob ? listed(loop.value).flatMap((item) => stringAt(item)?.value ?? []) : [];
  const folder =
    by === 'copy' && name.value !== '' ? findFolder(db, searchPath, withoutKnownFolder(name.value)) : undefined;
  return [
    ...globs.flatMap((glob) => matching(db, searchPath, withoutKnownFolder(glob))),
    ...(folder === undefined || searchPath.includes(folder) ? [] : filesUnder(db, folder)),
  ]
    .filter(({ path }) => by === 'template' || isYamlPath(path))
    .map((target) => ({ kind, at: name, name: target.path, state: 'found', target }));
}
