import { groupBy, memoize } from '../../core/collections.js';
import { childOf, isWithin } from '../../core/paths.js';
import type { Span } from '../../core/source-file.js';
import { entriesAt } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { filesWithRole } from '../../repo/files.js';
import { defineQuery } from '../../workspace/query.js';
import { isInventoryVariablesPath } from '../playbooks/files.js';
import type { VariablesFolder } from '../reading/variable-folders.js';
import type { ResolvedInventory } from '../resolved.js';
import type { Estate } from './estate.js';

export interface SharedFolder {
  readonly folder: VariablesFolder;
  /** The inventories that search it, under this or a linked path. */
  readonly users: readonly ResolvedInventory[];
}

export const variableFolders = memoize((estate: Estate): SharedFolder[] => {
  const uses = estate.views.flatMap((view) => view.folders.map((folder) => ({ folder, view })));
  const byPlace = groupBy(uses, ({ folder }) => `${folder.kind} ${estate.db.realPath(folder.path) ?? ''}`);
  return [...byPlace.values()].map((same) => ({
    folder: same[0].folder,
    users: [...new Set(same.map(({ view }) => view))],
  }));
});

const DEEPEST_FOLDER = 4;

function pathsUnder(estate: Estate, path: string, depth = 0): string[] {
  const { db } = estate;
  if (db.kind(path) !== 'folder') return [path];
  const names = depth < DEEPEST_FOLDER ? db.list(path).filter((name) => !name.startsWith('.')) : [];
  return names.flatMap((name) => pathsUnder(estate, childOf(path, name), depth + 1));
}

/** What scripts and instructions pass as `-e @FILE`, from `group_vars` or `host_vars` on, and up to any part that varies. */
const extraVarsPaths = defineQuery('variables files that commands pass', (db): string[] =>
  filesWithRole(db, 'script', 'yaml', 'docs')
    .filter(({ path }) => !isInventoryVariablesPath(path))
    .flatMap(({ text }) =>
      [...text.matchAll(/@\S{0,200}?((?:group|host)_vars\/[\w./-]*)/g)].map(([, start = '']) => start),
    ),
);

/** Whether a play or a command line may name this file or folder. */
export function mayBeLoadedByName(estate: Estate, path: string): boolean {
  const tail = /(?:group|host)_vars\/.*/.exec(path)?.[0];
  const isPassed = (start: string): boolean => tail !== undefined && (tail.startsWith(start) || isWithin(start, tail));
  return estate.playbooks.mayLoad(path) || estate.db.get(extraVarsPaths).some(isPassed);
}

/**
 * Where to report that Ansible never reads a file or folder: on its first setting. There is no such place if it sets nothing,
 * is a link (whose target is read under its own name), or may be loaded by its name.
 */
export function placeOfUnread(estate: Estate, path: string): Span | undefined {
  const { db } = estate;
  if (db.linkText(path) !== undefined || !estate.isOwn(path) || mayBeLoadedByName(estate, path)) return undefined;
  for (const file of pathsUnder(estate, path).flatMap((each) => db.read(each) ?? [])) {
    if (!estate.isOwn(file.path) || /\.(?:md|rst)$/i.test(file.path) || isReadAnyway(estate, file.path)) continue;
    const [root] = parseYaml(file, 'ansible').documents;
    const [first] = entriesAt(root).values();
    if (first) return first.key;
    const start = file.text.search(/^(?:[\w.-]+ *[:=]|[$[])/m);
    if (start >= 0) return file.lineSpan(file.position(start).line);
  }
  return undefined;
}

const filesRead = memoize((estate: Estate) => new Set(estate.views.flatMap(({ files }) => [...files])));

/** Through a link, or as extra variables. */
function isReadAnyway(estate: Estate, path: string): boolean {
  return filesRead(estate).has(path);
}
