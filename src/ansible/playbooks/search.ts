import { groupBy } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { stringValue } from '../../core/make-value.js';
import { ancestorsOf, childOf, folderOf, nameOf, resolveInside } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { stringAt, type Value } from '../../core/value.js';
import { hasTemplate } from '../../formats/jinja/index.js';
import { filesAt } from '../../repo/files.js';
import { byNearness } from '../../repo/nearness.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { ansibleLayout } from '../discovery/layout.js';
import { mapsIn } from './actions.js';
import { documentOf } from './files.js';
import type { Reference, Role, Task } from './model.js';

// Where Ansible looks for what a playbook names.

export const ROLE_MAIN_FILE = /\/(tasks|defaults|vars|meta|handlers)\/main(\.ya?ml|\/[^/]+)?$/;
export const IN_COLLECTION = /^\w+\.(\w+)\.(?!ya?ml$)(\w+)$/;
const SUFFIXES = ['.yml', '.yaml', '.json', ''];
const SUBFOLDERS = { template: 'templates', file: 'files', include_vars: 'vars' } as const;

/** A name that may start with a folder that Ansible knows, as a path from the search path. */
export function withoutKnownFolder(name: string): string {
  return name.replace(/^\{\{ *(playbook_dir|role_path) *\}\}\//, '');
}

function isThereUnread(db: Db, path: string, kind: Reference['kind']): boolean {
  if (db.kind(path) === 'folder') return kind === 'file';
  const opened = db.sniff(path);
  if (!('cause' in opened)) return false;
  // A link on the way makes any absent file look like a broken link.
  const isBrokenLink = (step: string): boolean => db.linkText(step) !== undefined && !db.kind(step);
  return opened.cause === 'dangling' ? [path, ...ancestorsOf(path)].some(isBrokenLink) : opened.cause !== 'missing';
}

function search<T>(
  db: Db,
  kind: Reference['kind'],
  at: Value,
  folders: readonly string[],
  open: (path: string) => T | undefined,
): Reference<T> {
  const name = withoutKnownFolder(stringAt(at)?.value ?? '');
  if (name === '' || hasTemplate(name)) return { kind, at, name, state: 'unknown', reason: 'template' };
  const paths = [...new Set(folders)].map((folder) => resolveInside(folder, name));
  const searched = paths.filter((path) => path !== undefined);
  for (const path of searched) {
    const target = open(path);
    if (target) return { kind, at, name, state: 'found', target };
  }
  // A binary file, a folder to copy, a link that leaves the repository, or what a submodule holds.
  if (searched.some((path) => isThereUnread(db, path, kind)))
    return { kind, at, name, state: 'unknown', reason: 'unreadable' };
  if (searched.length < paths.length || /^[/~$]/.test(name))
    return { kind, at, name, state: 'unknown', reason: 'outside' };
  return (kind === 'role' || kind === 'playbook') && IN_COLLECTION.test(name)
    ? { kind, at, name, state: 'unknown', reason: 'collection' }
    : { kind, at, name, state: 'missing', searched };
}

/** Of a file past the size limit, it finds the opening. */
function searchFile(db: Db, kind: Reference['kind'], at: Value, folders: readonly string[]): Reference<SourceFile> {
  return search(db, kind, at, folders, (path) => db.read(path) ?? filesAt(db, [path])[0]);
}

export function under(subfolder: string, folders: readonly string[]): string[] {
  return folders.flatMap((folder) => [childOf(folder, subfolder), folder]);
}

/** The source of `template` or `copy`, or the file of `include_vars`. */
export function findForTask(
  db: Db,
  task: Pick<Task, 'searchPath'>,
  kind: keyof typeof SUBFOLDERS,
  name: Value,
): Reference<SourceFile> {
  return searchFile(db, kind, name, under(SUBFOLDERS[kind], task.searchPath));
}

const FILE_FILTERS = ['depth', 'files_matching', 'ignore_files', 'extensions'];

/** The YAML and JSON files in a folder, at any depth. */
export function filesUnder(db: Db, folder: string, depth = 0): SourceFile[] {
  return (depth < LIMITS.includeDepth ? db.list(folder) : []).flatMap((name) => {
    const path = childOf(folder, name);
    if (db.kind(path) === 'folder') return db.linkText(path) === undefined ? filesUnder(db, path, depth + 1) : [];
    return /\.(?:ya?ml|json)$/.test(name) ? filesAt(db, [path]) : [];
  });
}

/** The files that `include_vars` loads from a `dir`, in order. */
export function findVarsFolder(db: Db, task: Task, name: Value): Reference<SourceFile>[] {
  const folders = task.role ? under('vars', [task.role.path]) : [folderOf(task.node.file.path)];
  const folder = search(db, 'include_vars', name, folders, (path) =>
    db.kind(path) === 'folder' ? { path } : undefined,
  );
  if (folder.state !== 'found') return [folder];
  if (FILE_FILTERS.some((key) => task.args.has(key)))
    return [{ kind: folder.kind, at: name, name: folder.name, state: 'unknown', reason: 'template' }];
  return filesUnder(db, folder.target.path).map((target) => ({ ...folder, target }));
}

/** What a template includes. Its own folder comes last. */
export function findForTemplate(
  db: Db,
  searchPath: readonly string[],
  top: SourceFile,
  name: Value,
): Reference<SourceFile> {
  return searchFile(db, 'template', name, under('templates', [...searchPath, folderOf(top.path)]));
}

export function findTaskFile(db: Db, task: Task, name: Value): Reference<SourceFile> {
  const includers = [...task.enclosing.map(({ node }) => node), task.node].map(({ file }) => folderOf(file.path));
  const [own = '', ...outer] = includers.reverse();
  const ofRole = task.role ? [task.role.path] : [];
  const folders = [own, ...ofRole, ...outer, ...task.searchPath];
  // Among handlers, a file in "handlers" is taken before its namesake in "tasks".
  const subfolders = task.section === 'handlers' && task.role ? ['handlers', 'tasks'] : ['tasks'];
  const searched = folders.flatMap((folder) => [...subfolders.map((each) => childOf(folder, each)), folder]);
  return searchFile(db, 'tasks', name, searched);
}

export function findVarsFile(db: Db, name: Value): Reference<SourceFile> {
  return searchFile(db, 'vars_files', name, under('vars', [folderOf(name.file.path)]));
}

export function findPlaybook(db: Db, name: Value): Reference<SourceFile> {
  // Older releases take variables after the name.
  const bare = /^(\S+)\s+\w+=/.exec(stringAt(name)?.value ?? '')?.[1];
  return searchFile(db, 'playbook', bare === undefined ? name : stringValue(name, bare), [folderOf(name.file.path)]);
}

/** The files of a role's `defaults/main`, say, given from the root. It may have a suffix or be a folder. */
export const rolePart = defineQuery('part of a role', (db, path: string): SourceFile[] => {
  const found = SUFFIXES.map((suffix) => path + suffix).find((candidate) => db.kind(candidate));
  if (found === undefined) return [];
  const paths = db.kind(found) === 'folder' ? db.list(found).map((name) => childOf(found, name)) : [found];
  return paths.flatMap((file) => db.read(file) ?? []);
});

/** What `tasks_from` and its kin name. `part` is `tasks`, `vars`, `defaults` or `handlers`. */
export function findInRole(db: Db, role: Role, part: string, name: Value): Reference<SourceFile> {
  return search(db, 'role-file', name, [childOf(role.path, part)], (path) => db.get(rolePart, path)[0]);
}

const roleAt = defineQuery('role', (db, path: string): Role | undefined => {
  const parts = ['tasks', 'defaults', 'meta', 'vars', 'handlers', 'library', 'filter_plugins'];
  const isAmongRoles = nameOf(folderOf(path)) === 'roles' && db.kind(path) === 'folder';
  if (!isAmongRoles && !parts.some((part) => db.kind(childOf(path, part)) === 'folder')) return undefined;
  const [defaults = [], vars = []] = ['defaults', 'vars'].map((part) =>
    mapsIn(db.get(rolePart, childOf(path, `${part}/main`)).map(documentOf)),
  );
  return { path, defaults, vars };
});

const rolesByName = defineQuery('roles by name', (db) =>
  groupBy(new Set(db.files.flatMap((path) => path.slice(0, ROLE_MAIN_FILE.exec(path)?.index ?? 0) || [])), nameOf),
);

/** `roles_path` may come from the environment, so any role of that name will do if it is clearly the nearest. */
function roleElsewhere(db: Db, name: string, playbook: SourceFile): string | undefined {
  const ending = name.replace(IN_COLLECTION, '$1/roles/$2');
  const named = (db.get(rolesByName).get(nameOf(ending)) ?? []).filter((path) => `/${path}`.endsWith(`/${ending}`));
  const { near } = byNearness(named, (path) => path)(folderOf(playbook.path));
  return near.length === 1 ? near[0] : undefined;
}

export function findRole(db: Db, name: Value, playbook: SourceFile, caller: Role | undefined): Reference<Role> {
  const open = (path: string): Role | undefined => db.get(roleAt, db.realPath(path) ?? path);
  const folder = folderOf(playbook.path);
  const { rolesPath, folder: project } = db.get(ansibleLayout).settingsFor(playbook.path);
  const folders = [childOf(folder, 'roles'), ...rolesPath, ...(caller ? [folderOf(caller.path)] : []), folder];
  const beside = search(db, 'role', name, folders, open);
  if (beside.state === 'found') return beside;
  // A name is also a path from the working folder.
  const fromProject = beside.name.includes('/') ? search(db, 'role', name, [project ?? ''], open) : undefined;
  if (fromProject?.state === 'found') return fromProject;
  const path = roleElsewhere(db, beside.name, playbook);
  const target = path === undefined ? undefined : open(path);
  return target
    ? { kind: 'role', at: name, name: beside.name, state: 'found', target, isGuess: beside.state === 'missing' }
    : beside;
}
