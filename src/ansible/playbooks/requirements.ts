import { nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { itemsAt, stringAt, type Value } from '../../core/value.js';
import { filesAt } from '../../repo/files.js';
import { defineQuery } from '../../workspace/query.js';
import { documentOf } from './files.js';

const NAME = /(?:^|\/)(?:[^/]*(?:requirements|galaxy|roles|dependencies)[^/]*\.ya?ml|requirements\.txt|Ansiblefile)$/;
const ENTRY = /^(?:roles|collections) *:|^ {0,2}- +(?:src|name|role) *:|^ {0,2}- +[\w-]+\.[\w-]+ *$/m;

/** Files that may tell `ansible-galaxy` what to install. `-r` takes any name. */
export const requirementLists = defineQuery('lists of requirements', (db): SourceFile[] =>
  filesAt(
    db,
    db.files.filter((path) => NAME.test(path) && !/(?:^|\/)(?:tasks|handlers|templates)\//.test(path)),
  ).filter(({ text }) => ENTRY.test(text) && !/^[ -]{0,4}hosts *:/m.test(text)),
);

/** A role is installed under its `name`, or else under the end of its `src`, which may be `URL,VERSION,NAME`. */
function installedName(entry: Value): string[] {
  const name = stringAt(entry, 'name') ?? stringAt(entry, 'role') ?? stringAt(entry, 'src') ?? stringAt(entry);
  const [source = '', , given] = name?.value.split(',').map((part) => part.trim()) ?? [];
  const end = /[/:]/.test(source) ? nameOf(source.replace(/\/$/, '')).replace(/\.git$/, '') : source;
  return source === '' ? [] : [given ?? end.replace(/\.tar\.gz$/, '')];
}

export const requiredRoles = defineQuery('required roles', (db): ReadonlySet<string> => {
  const documents = db.get(requirementLists).map(documentOf);
  return new Set(documents.flatMap((root) => [...itemsAt(root), ...itemsAt(root, 'roles')]).flatMap(installedName));
});
