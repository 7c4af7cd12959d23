import { groupBy } from '../../core/collections.js';
import { ancestorsOf, childOf, folderOf, nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import type { MapValue } from '../../core/value.js';
import { filesAt, hasRole } from '../../repo/files.js';
import { defineFileSearch } from '../../repo/scan.js';
import { scope } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { playbookCommands } from '../commands.js';
import { nodesIn } from './actions.js';
import { filesInSet } from './file-sets.js';
import { fileUsesOf, type FileUse } from './file-uses.js';
import { documentOf, isInventoryVariablesPath, isYamlPath, startsAsList } from './files.js';
import type { Play, Reference, Task } from './model.js';
import { isOwnContent } from './ownership.js';
import { playbookIn } from './play.js';
import { isPlaybook, mayBePlaybookPath, roleFolders } from './recognition.js';
import { requirementLists } from './requirements.js';
import { findForTask, findForTemplate } from './search.js';
import { templatesNamedIn } from './template-includes.js';

export type RunFileKind =
  'playbook' | 'tasks' | 'handlers' | 'variables' | 'meta' | 'argument specs' | 'requirements' | 'template' | 'copied';

/** One of the owner's files that a run reads, or would if a play used its role. `documentOf(file)` gives its YAML. */
export interface RunFile {
  readonly file: SourceFile;
  readonly kind: RunFileKind;
  /** One of the owner's plays leads to it by names that are written out. */
  readonly reached: boolean;
  /** The folder of the role that holds it. */
  readonly role: string | undefined;
}

/** A file that a task names, from one place in which the task is met. */
export interface TaskFile extends FileUse {
  readonly node: MapValue;
  readonly searchPath: readonly string[];
  /** None if no play reaches the task. */
  readonly reaches: readonly { readonly play: Play; readonly task: Task }[];
  readonly reference: Reference<SourceFile>;
}

const ROLE_PARTS = new Map<string, RunFileKind>([
  ['tasks', 'tasks'],
  ['handlers', 'handlers'],
  ['defaults', 'variables'],
  ['vars', 'variables'],
  ['meta', 'meta'],
]);
const INVENTORY_VARIABLES =
  /(?:^|\/)(?:group|host)_vars\/(?:[^./][^/]*\/)*(?:[^./]*[^./~]|[^./][^/]*\.(?:ya?ml|json))$/;

const playbookFiles = defineFileSearch('playbooks', mayBePlaybookPath, isPlaybook);

const RETIRED_MARK = /[-_. ](?:old|bak|orig|copy)\d?(?=\.ya?ml$)|^old[-_.]/i;
const RETIRED_FOLDER = /(?:^|\/)[._]?(?:old|obsolete|retired|attic)(?:[-_]playbooks)?\//i;

/** Those that are marked as old, by their folder or beside their successor, and that no script runs. */
export const retiredPlaybooks = defineQuery('retired playbooks', (db): readonly SourceFile[] =>
  db.get(playbookFiles).filter(({ path }) => {
    const successor = childOf(folderOf(path), nameOf(path).replace(RETIRED_MARK, ''));
    return (
      (RETIRED_FOLDER.test(path) || (successor !== path && db.kind(successor) === 'file')) &&
      !db.get(scope).askedFor.some((asked) => asked === path || RETIRED_FOLDER.test(`${asked}/`)) &&
      !db.get(playbookCommands).some(({ playbooks }) => playbooks.includes(path))
    );
  }),
);

/** The owner's playbooks, broken ones included. */
export const ownPlaybooks = defineQuery('own playbooks', (db): readonly SourceFile[] => {
  const retired = new Set(db.get(retiredPlaybooks));
  const found = new Set(db.get(playbookFiles).filter((file) => isOwnContent(db, file.path) && !retired.has(file)));
  for (const file of found)
    for (const entry of db.get(playbookIn, file))
      if ('imports' in entry && entry.imports.state === 'found' && isOwnContent(db, entry.imports.target.path))
        found.add(entry.imports.target);
  return [...found];
});

export const ownPlays = defineQuery('own plays', (db): readonly Play[] =>
  db.get(ownPlaybooks).flatMap((file) => db.get(playbookIn, file).filter((entry) => 'hosts' in entry)),
);

function roleOf(db: Db, path: string): string | undefined {
  return ancestorsOf(path).find((folder) => db.get(roleFolders).has(folder));
}

function kindInRole(role: string, path: string): RunFileKind | undefined {
  const [part = '', ...rest] = path.slice(role === '' ? 0 : role.length + 1).split('/');
  const name = rest.join('/');
  if (!isYamlPath(name) && name !== 'main') return undefined;
  if (part !== 'meta') return ROLE_PARTS.get(part);
  if (name.startsWith('argument_specs.')) return 'argument specs';
  return /^main\b/.test(name) ? 'meta' : undefined;
}

/** Playbooks, task files and variables: what plays lead to first, then what only its place shows. */
const yamlFiles = defineQuery('YAML files of runs', (db): readonly RunFile[] => {
  const found = new Map<SourceFile, RunFile | undefined>();
  const add = (file: SourceFile, kind: RunFileKind, reached: boolean): void => {
    if (found.has(file)) return;
    found.set(file, isOwnContent(db, file.path) ? { file, kind, reached, role: roleOf(db, file.path) } : undefined);
  };
  for (const file of db.get(ownPlaybooks)) add(file, 'playbook', true);
  for (const { varsFiles, run } of db.get(ownPlays)) {
    for (const each of varsFiles) if (each.state === 'found') add(each.target, 'variables', true);
    for (const [file, kind] of run.files) add(file, kind, true);
  }
  const playFolders = new Set(db.get(ownPlaybooks).map(({ path }) => folderOf(path)));
  const kindByPlace = (path: string): RunFileKind | undefined => {
    if (isInventoryVariablesPath(path)) return INVENTORY_VARIABLES.test(path) ? 'variables' : undefined;
    if (!/(?:^|\/)(?:tasks|handlers|defaults|vars|meta)\//.test(path)) return undefined;
    const role = roleOf(db, path);
    if (role !== undefined) return kindInRole(role, path);
    const home = ancestorsOf(path).find((folder) => playFolders.has(folder));
    const kind = home === undefined ? undefined : kindInRole(home, path);
    const isTasks = (file: SourceFile): boolean => startsAsList(file) && kind !== 'meta';
    return kind === 'variables' || filesAt(db, [path]).some(isTasks) ? kind : undefined;
  };
  for (const path of db.files) {
    const kind = kindByPlace(path);
    if (kind) for (const file of filesAt(db, [path])) add(file, kind, false);
  }
  const usesAnsible = found.size > 0;
  for (const file of db.get(requirementLists))
    if (usesAnsible && hasRole(file.path, 'requirements') && !db.kind(childOf(folderOf(file.path), 'Chart.yaml')))
      add(file, 'requirements', false);
  return [...found.values()].filter((each) => each !== undefined);
});

/** A template is followed by all that it includes, each once. */
function withIncludes(db: Db, first: TaskFile): TaskFile[] {
  const all = [first];
  if (first.kind !== 'template' || first.reference.state !== 'found') return all;
  const top = first.reference.target;
  const opened = new Set<SourceFile>();
  for (const { reference, need } of all) {
    if (reference.state !== 'found' || opened.has(reference.target)) continue;
    opened.add(reference.target);
    for (const use of templatesNamedIn(reference.target))
      all.push({
        ...first,
        ...use,
        need: use.need === 'always' && need !== 'always' ? 'maybe' : use.need,
        reference: findForTemplate(db, first.searchPath, top, use.name),
      });
  }
  return all;
}

/** The templates, copied files and variables files that the owner's tasks name: once for each task and search path. */
export const taskFiles = defineQuery('files that tasks name', (db): readonly TaskFile[] => {
  const filesOf = (node: MapValue, searchPath: readonly string[], reaches: TaskFile['reaches']): TaskFile[] =>
    fileUsesOf(node).flatMap((use) => {
      const named = findForTask(db, { searchPath }, use.kind, use.name);
      const others = named.state === 'unknown' ? filesInSet(db, node, searchPath, use) : [];
      return [named, ...others].flatMap((reference) =>
        withIncludes(db, { ...use, node, searchPath, reaches, reference }),
      );
    });
  const met = groupBy(
    db.get(ownPlays).flatMap((play) => play.run.tasks.map((task) => ({ play, task }))),
    ({ task }) => (fileUsesOf(task.node).length > 0 ? task.node : undefined),
  );
  const reached = [...met]
    .filter(([node]) => isOwnContent(db, node.file.path))
    .flatMap(([node, places]) =>
      [...groupBy(places, ({ task }) => task.searchPath.join('\0')).values()].flatMap((same) =>
        filesOf(node, same[0].task.searchPath, same),
      ),
    );
  const unreached = db
    .get(yamlFiles)
    .filter(({ kind, reached }) => !reached && (kind === 'tasks' || kind === 'handlers'))
    .flatMap(({ file, role }) => {
      const own = folderOf(file.path);
      const searchPath = [role ?? (nameOf(own) === 'tasks' ? folderOf(own) : own), own];
      return nodesIn(documentOf(file)).flatMap((node) =>
        node.entries.has('block') ? [] : filesOf(node, searchPath, []),
      );
    });
  return [...reached, ...unreached];
});

const KINDS_OF_USE = { template: 'template', file: 'copied', include_vars: 'variables' } as const;

/** Each of the owner's files once. Those of `group_vars` and `host_vars` are here whether or not an inventory reads them. */
export const runFiles = defineQuery('files of runs', (db): readonly RunFile[] => {
  const found = new Map(db.get(yamlFiles).map((each) => [each.file, each]));
  for (const { reference, kind, reaches } of db.get(taskFiles)) {
    const file = reference.state === 'found' ? reference.target : undefined;
    if (!file || !isOwnContent(db, file.path)) continue;
    const known = found.get(file);
    // What a task does with a file says more than its place: templates and data lie under `tasks` too.
    if (known && (known.reached || !/^(?:tasks|handlers)$/.test(known.kind))) continue;
    found.set(file, { file, kind: KINDS_OF_USE[kind], reached: reaches.length > 0, role: roleOf(db, file.path) });
  }
  return [...found.values()];
});
