import { groupBy, lazy, memoize, memoizeByText } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { valueAt, type MapValue } from '../../core/value.js';
import { hasTemplate, parseTemplateFile } from '../../formats/jinja/index.js';
import { filesAt } from '../../repo/files.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { nodesIn } from './actions.js';
import { assignmentsIn } from './assignments.js';
import { extraVariablesIn } from './command-line.js';
import { documentOf, isInventoryVariablesPath, isTemplatePath, isYamlPath, startsAsList } from './files.js';
import type { PlaybookIndex, VariableRead } from './model.js';
import { playbookIn } from './play.js';
import { readsInTemplate, readsInValue } from './reads.js';
import { ROLE_MAIN_FILE } from './search.js';
import { addedHosts, loadedFiles, madeGroups } from './run-time.js';

export { loopOf, textArgument } from './actions.js';
export { patternTerms, selectHosts, type PatternTerm } from './host-patterns.js';
export type { Assignment, Play, PlaybookIndex, PlayRead, Role, Task, VariableRead } from './model.js';
export { findTemplate, templateSources } from './template-sources.js';

const PLAY_HOSTS = /^ {0,4}(- {1,3})?hosts *:/m;
const TOP_LEVEL_KEY = /^(?:\w+(?= *:)| {0,4}"\w+(?=" *:))/gm;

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

function createIndex(db: Db): PlaybookIndex {
  const filesWhere = (wanted: (path: string) => boolean): SourceFile[] => filesAt(db, db.files.filter(wanted));
  const isRoleVariables = ({ path }: SourceFile): boolean =>
    /^(defaults|vars)$/.test(ROLE_MAIN_FILE.exec(path)?.[1] ?? '');

  const dataFiles = lazy(() =>
    filesWhere(
      (path) =>
        (isYamlPath(path) || path.endsWith('.json')) && !isInventoryVariablesPath(path) && !isTemplatePath(path),
    ),
  );
  const taskFiles = lazy(() => dataFiles().filter(startsAsList));
  const assigningFiles = lazy(() => [...taskFiles(), ...dataFiles().filter(isRoleVariables)]);
  const readingFiles = lazy(() => {
    const mayRead = (path: string): boolean =>
      isYamlPath(path) ||
      isTemplatePath(path) ||
      isInventoryVariablesPath(path) ||
      /\.ini$|(^|\/)(hosts|inventory)$/.test(path);
    return [...new Set([...taskFiles(), ...filesWhere(mayRead).filter((file) => hasTemplate(file.text))])];
  });

  const plays = lazy(() =>
    taskFiles()
      .filter((file) => PLAY_HOSTS.test(file.text))
      .flatMap((file) => db.get(playbookIn, file))
      .filter((entry) => 'hosts' in entry),
  );

  const looseKeys = lazy(() => {
    const loaded = new Set(
      plays().flatMap((play) => play.varsFiles.map((each) => each.state === 'found' && each.target)),
    );
    const loose = dataFiles().filter((file) => !loaded.has(file) && !isRoleVariables(file));
    const keys = loose.flatMap(({ path, text }) =>
      [...new Set(text.match(TOP_LEVEL_KEY))].map((key) => ({ path, name: key.replace(/^ *"/, '') })),
    );
    return groupBy(keys, (key) => key.name);
  });

  function anyNode(
    words: RegExp,
    matchersOf: (node: MapValue) => ((text: string) => boolean)[],
  ): (text: string) => boolean {
    const matchers = lazy(() =>
      taskFiles()
        .filter((file) => words.test(file.text))
        .flatMap((file) => nodesIn(documentOf(file)))
        .flatMap(matchersOf),
    );
    return (text) => matchers().some((matches) => matches(text));
  }

  function named<T extends { readonly name: string }>(
    files: () => SourceFile[],
    itemsIn: (file: SourceFile) => readonly T[],
  ): (name: string) => T[] {
    const byName = memoize((file: SourceFile) => groupBy(itemsIn(file), (item) => item.name));
    return memoizeByText((name) =>
      files().flatMap((file) => (file.text.includes(name) && byName(file).get(name)) || []),
    );
  }

  const readsOf = named(readingFiles, readsInFile);
  const assignmentsOf = named(assigningFiles, assignmentsIn);
  const namesRead = lazy(() => new Set(readingFiles().flatMap((file) => readsInFile(file).map(({ name }) => name))));
  const mayRead = memoizeByText(
    (name) => readsOf(name).length > 0 || readingFiles().some((file) => seemsToName(file, name)),
  );
  const extra = lazy(() => extraVariablesIn(db));
  return {
    get plays() {
      return plays();
    },
    readsOf,
    assignmentsOf,
    looseFilesDefining: (name) => (looseKeys().get(name) ?? []).map((key) => key.path),
    isPassedAsExtra: (name) =>
      extra().names.has(name) ||
      dataFiles().some((file) => extra().files.has(nameOf(file.path)) && valueAt(documentOf(file), name)),
    get namesRead() {
      return namesRead();
    },
    mayRead,
    refersTo: (name) => name !== '' && (mayRead(name) || assignmentsOf(name).length > 0),
    mayLoad: anyNode(/vars_files|include_vars/, loadedFiles),
    mayMakeGroup: anyNode(/group_by|add_host/, madeGroups),
    mayAddHost: anyNode(/add_host/, addedHosts),
  };
}

/** The playbooks, roles and templates of a repository. They are read for what they say about inventories, never linted. */
export const playbookIndex = defineQuery('playbook index', createIndex);
