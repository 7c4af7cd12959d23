import { groupBy, lazy, memoize } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { valueAt, type MapValue } from '../../core/value.js';
import { hasTemplate, parseTemplateFile } from '../../formats/jinja/index.js';
import { defineFileSearch, inBatches } from '../../repo/scan.js';
import { defineQuery, defineView, type Query } from '../../workspace/query.js';
import { nodesIn } from './actions.js';
import { assignmentsIn } from './assignments.js';
import { extraVariablesIn } from './command-line.js';
import { documentOf, isInventoryVariablesPath, isTemplatePath, isYamlPath, startsAsList } from './files.js';
import type { PlaybookIndex, VariableRead } from './model.js';
import { playbookIn } from './play.js';
import { readsInTemplate, readsInValue } from './reads.js';
import { ROLE_MAIN_FILE } from './search.js';
import { filesByTopLevelKey } from './top-level-keys.js';
import { addedHosts, loadedFiles, madeGroups } from './run-time.js';

export { loopOf, textArgument } from './actions.js';
export { patternTerms, selectHosts } from './host-patterns.js';
export type { Assignment, Play, PlaybookIndex, Task, VariableRead } from './model.js';
export { findTemplate, templateSources } from './template-sources.js';

/** A few names are quickest found in the text; for many it pays to parse every file. */
const SEARCHES_BEFORE_INDEX = 100;
const PLAY_HOSTS = /^ {0,4}(- {1,3})?hosts *:/m;

function readsInFile(file: SourceFile): readonly VariableRead[] {
  if (isTemplatePath(file.path) || !(isYamlPath(file.path) || isInventoryVariablesPath(file.path)))
    return readsInTemplate(file);
  const document = documentOf(file);
  return document ? readsInValue(document) : readsInTemplate(file);
}

/** A name in quotes or after a dot may be read through `vars`, `hostvars` or a filter; in a broken template, any may. */
function seemsToName(file: SourceFile, name: string): boolean {
  const { text } = file;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    if (/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) continue;
    if (isTemplatePath(file.path) && parseTemplateFile(file).fault) return true;
    if (/['".]/.test(text.charAt(at - 1)) && !/^['"]? *:/.test(text.slice(at + name.length, at + name.length + 3)))
      return true;
  }
  return false;
}

function isDataPath(path: string): boolean {
  return (isYamlPath(path) || path.endsWith('.json')) && !isInventoryVariablesPath(path) && !isTemplatePath(path);
}

function mayReadVariables(path: string): boolean {
  return (
    isYamlPath(path) ||
    isTemplatePath(path) ||
    isInventoryVariablesPath(path) ||
    /\.ini$|(^|\/)(hosts|inventory)$/.test(path)
  );
}

const isRoleVariables = ({ path }: SourceFile): boolean =>
  /^(defaults|vars)$/.test(ROLE_MAIN_FILE.exec(path)?.[1] ?? '');

const dataFiles = defineFileSearch('data files', isDataPath);
const taskFiles = defineFileSearch('lists of tasks or plays', isDataPath, startsAsList);
const roleVariableFiles = defineFileSearch('variables files of roles', isDataPath, isRoleVariables);
const templatedFiles = defineFileSearch('files with templates', mayReadVariables, ({ text }) => hasTemplate(text));

const assigningFiles = defineQuery('files that assign variables', (db) => [
  ...db.get(taskFiles),
  ...db.get(roleVariableFiles),
]);
const readingFiles = defineQuery('files that read variables', (db) => [
  ...new Set([...db.get(taskFiles), ...db.get(templatedFiles)]),
]);

const plays = defineQuery('all plays', (db) =>
  db
    .get(taskFiles)
    .filter((file) => PLAY_HOSTS.test(file.text))
    .flatMap((file) => db.get(playbookIn, file))
    .filter((entry) => 'hosts' in entry),
);

const looseFilesByKey = defineQuery('loose files by key', (db) => {
  const loaded = new Set(
    db.get(plays).flatMap((play) => play.varsFiles.map((each) => each.state === 'found' && each.target)),
  );
  return filesByTopLevelKey(db.get(dataFiles).filter((file) => !loaded.has(file) && !isRoleVariables(file)));
});
const looseFilesDefining = defineQuery('loose files that define a name', (db, name: string) =>
  (db.get(looseFilesByKey).get(name) ?? []).map(({ path }) => path),
);

function anyNode(
  name: string,
  words: RegExp,
  matchersOf: (node: MapValue) => ((text: string) => boolean)[],
): Query<boolean, string> {
  const matchersIn = memoize((file: SourceFile) =>
    words.test(file.text) ? nodesIn(documentOf(file)).flatMap(matchersOf) : [],
  );
  const matchers = defineQuery(`tasks that ${name}`, (db) => db.get(taskFiles).flatMap(matchersIn));
  return defineQuery(name, (db, text: string) => db.get(matchers).some((matches) => matches(text)));
}

const mayLoad = anyNode('may load a file', /vars_files|include_vars/, loadedFiles);
const mayMakeGroup = anyNode('may make a group', /group_by|add_host/, madeGroups);
const mayAddHost = anyNode('may add a host', /add_host/, addedHosts);

function named<T extends { readonly name: string }>(
  title: string,
  files: Query<readonly SourceFile[]>,
  itemsIn: (file: SourceFile) => readonly T[],
): Query<T[], string> {
  const byName = memoize((file: SourceFile) => groupBy(itemsIn(file), (item) => item.name));
  const batches = defineQuery(`batches for ${title}`, (db) => inBatches(db.get(files)));
  const batchAt = defineQuery(`a batch for ${title}`, (db, index: number) => db.get(batches)[index] ?? []);
  const finderAt = defineQuery(`${title}, in a batch`, (db, index: number) => {
    const batch = db.get(batchAt, index);
    const filesByName = lazy(() =>
      groupBy(
        batch.flatMap((file) => [...byName(file).keys()].map((name) => ({ name, file }))),
        ({ name }) => name,
      ),
    );
    let searches = 0;
    return (name: string): T[] => {
      const files =
        ++searches > SEARCHES_BEFORE_INDEX
          ? filesByName()
              .get(name)
              ?.map(({ file }) => file)
          : batch;
      return files?.filter(({ text }) => text.includes(name)).flatMap((file) => byName(file).get(name) ?? []) ?? [];
    };
  });
  const finders = defineQuery(`finders of ${title}`, (db) =>
    db.get(batches).map((_, index) => db.get(finderAt, index)),
  );
  return defineQuery(title, (db, name: string) => db.get(finders).flatMap((find) => find(name)));
}

const readsOf = named('reads of a name', readingFiles, readsInFile);
const assignmentsOf = named('assignments of a name', assigningFiles, assignmentsIn);
const namesRead = defineQuery(
  'names that are read',
  (db) => new Set(db.get(readingFiles).flatMap((file) => readsInFile(file).map(({ name }) => name))),
);
const mayRead = defineQuery(
  'a name may be read',
  (db, name: string) =>
    db.get(readsOf, name).length > 0 || db.get(readingFiles).some((file) => seemsToName(file, name)),
);

const extraVariables = defineQuery('extra variables', extraVariablesIn);
const extraNames = defineQuery('names of extra variables', (db) => db.get(extraVariables).names);
const extraFiles = defineQuery('files of extra variables', (db) => {
  const { files } = db.get(extraVariables);
  return db.get(dataFiles).filter(({ path }) => files.has(nameOf(path)));
});

/** The playbooks, roles and templates of a repository. They are read for what they say about inventories, never linted. */
export const playbookIndex = defineView('playbook index', (db): PlaybookIndex => ({
  get plays() {
    return db.get(plays);
  },
  get namesRead() {
    return db.get(namesRead);
  },
  readsOf: (name) => db.get(readsOf, name),
  assignmentsOf: (name) => db.get(assignmentsOf, name),
  looseFilesDefining: (name) => db.get(looseFilesDefining, name),
  isPassedAsExtra: (name) =>
    db.get(extraNames).has(name) || db.get(extraFiles).some((file) => valueAt(documentOf(file), name)),
  mayRead: (name) => db.get(mayRead, name),
  refersTo: (name) => name !== '' && (db.get(mayRead, name) || db.get(assignmentsOf, name).length > 0),
  mayLoad: (path) => db.get(mayLoad, path),
  mayMakeGroup: (name) => db.get(mayMakeGroup, name),
  mayAddHost: (name) => db.get(mayAddHost, name),
}));
