import { ancestorsOf, childOf, nameOf } from '../../core/paths.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import { stringAt, valueAt } from '../../core/value.js';
import { hasTemplate } from '../../formats/jinja/index.js';
import { filesWithRole } from '../../repo/files.js';
import { scope } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { actionOf, FREE_TEXT, listed, nodesIn, textArgument } from './actions.js';
import { documentOf } from './files.js';
import type { Action } from './model.js';
import { ownPlaybooks, ownPlays, runFiles, type RunFile } from './run-files.js';

const FEWEST_USED = 3;
const USES_ROLE = /(?:include|import)_role/;
/** Entries that no play shows: people switch roles off and on with a comment. */
const COMMENTED_ENTRY = /^[ \t]*#[ \t#]*- .*/gm;

const wordsIn = (text: string): string[] => text.match(/[\w.-]+/g) ?? [];

const runFilesByPath = defineQuery(
  'files of runs by path',
  (db) => new Map(db.get(runFiles).map((each) => [each.file.path, each])),
);

/** The text in which a role may be named although no play is seen to use it. */
function unfollowedText({ file, kind, reached }: RunFile): string[] {
  if (kind === 'playbook' || kind === 'meta')
    return documentOf(file) ? (file.text.match(COMMENTED_ENTRY) ?? []) : [file.text];
  return (!reached || !documentOf(file)) && kind === 'tasks' && USES_ROLE.test(file.text) ? [file.text] : [];
}

/** None where the plays do not show which roles are used, or use so few that the roles are kept for others. */
const unusedRoles = defineQuery('roles that no play uses', (db): ReadonlySet<string> => {
  const files = db.get(runFiles);
  const plays = db.get(ownPlays);
  const uses = plays.flatMap(({ run }) => run.roleUses);
  const used = new Set([...uses.map(({ role }) => role?.path), ...files.map(({ role, reached }) => reached && role)]);
  const all = new Set(files.flatMap(({ role }) => role ?? []));
  const unused = [...all].filter((role) => !used.has(role));
  if (
    all.size - unused.length < Math.max(FEWEST_USED, unused.length) ||
    plays.some(({ run }) => run.limitReached !== undefined) ||
    uses.some(({ reference }) => hasTemplate(reference.name)) ||
    filesWithRole(db, 'automation').some(({ path, text }) => USES_ROLE.test(text) && !db.get(runFilesByPath).has(path))
  )
    return new Set();
  const absent = [...new Set(uses.flatMap(({ role, reference }) => (role ? [] : nameOf(reference.name))))];
  const named = new Set(files.flatMap(unfollowedText).flatMap(wordsIn));
  const isKeptUp = (role: string): boolean =>
    db.kind(childOf(role, 'molecule')) !== undefined ||
    ancestorsOf(role).some((folder) => db.kind(childOf(folder, 'galaxy.yml')) && db.kind(childOf(folder, 'meta'))) ||
    db.get(scope).askedFor.some((path) => path === role || ancestorsOf(path).includes(role));
  return new Set(
    unused.filter(
      (role) =>
        !named.has(nameOf(role)) &&
        !absent.includes(nameOf(role)) &&
        didYouMean(nameOf(role), absent, 'host-or-group') === undefined &&
        !isKeptUp(role),
    ),
  );
});

/** In lower case and without a role's prefix. Unknown if a name is computed, or a file cannot be read. */
const notifications = defineQuery('all notifications', (db): string[] | undefined => {
  const documents = db
    .get(runFiles)
    .filter(({ kind, file }) => /^(?:playbook|tasks|handlers)$/.test(kind) && file.text.includes('notify'))
    .map(({ file }) => documentOf(file));
  const names = documents
    .flatMap(nodesIn)
    .flatMap((node) => listed(valueAt(node, 'notify')))
    .flatMap((name) => stringAt(name)?.value ?? []);
  if (documents.includes(undefined) || names.some(hasTemplate)) return undefined;
  return [...new Set(names.map((name) => name.replace(/^\S+ : /, '').toLowerCase()))];
});

function isInIdleHandler(db: Db, file: SourceFile, { start }: Span): boolean {
  const handler = listed(documentOf(file)).find((node) => node.start <= start && start < node.end);
  const name = stringAt(handler, 'name')?.value.toLowerCase();
  const notified = db.get(notifications);
  if (name === undefined || !notified || hasTemplate(name)) return false;
  if (valueAt(handler, 'listen') ?? valueAt(handler, 'block')) return false;
  return !notified.includes(name) && didYouMean(name, notified, 'object') === undefined;
}

const NAMES_TASK_FILE = /^(?:(?:include|import)_tasks|include)$/;

/** The words of all that may name a task file. Unknown if a role's task file has a computed name. */
const wordsOfCallers = defineQuery('words that may name task files', (db): ReadonlySet<string> | undefined => {
  const files = db.get(runFiles).filter(({ kind }) => kind !== 'template' && kind !== 'copied');
  if (files.some(({ file }) => /tasks_from\W+\{\{/.test(file.text))) return undefined;
  const callers = [...files.map(({ file }) => file), ...filesWithRole(db, 'automation', 'docs')];
  return new Set(callers.flatMap(({ text }) => wordsIn(text)).map((word) => word.replace(/\.ya?ml$/, '')));
});

/** Whether each include of the role is seen to open one file. */
const hasPlainIncludes = defineQuery('a role includes files by plain names', (db, role: string): boolean => {
  const own = db.get(runFiles).filter((each) => each.role === role && /^(?:tasks|handlers)$/.test(each.kind));
  const names = new Set(own.map(({ file }) => nameOf(file.path)));
  const isPlain = (action: Action): boolean => names.has(nameOf(textArgument(action, FREE_TEXT, 'file')?.value ?? ''));
  return (
    own.some(({ reached }) => reached) &&
    own.every(({ file, reached }) => {
      const document = documentOf(file);
      if (!document) return !reached;
      const includes = nodesIn(document)
        .map(actionOf)
        .filter(({ module }) => NAMES_TASK_FILE.test(module));
      return !reached || includes.every(isPlain);
    })
  );
});

function isLeftOver(db: Db, file: SourceFile, role: string): boolean {
  const stem = nameOf(file.path).replace(/\.ya?ml$/, '');
  return (
    stem !== 'main' &&
    db.get(hasPlainIncludes, role) &&
    db.get(wordsOfCallers)?.has(stem) === false &&
    !db.get(scope).askedFor.includes(file.path)
  );
}

export function whyUnused(db: Db, at: Span): string | undefined {
  if (db.get(ownPlaybooks).length === 0) return undefined;
  const { role, kind, reached, file = at.file } = db.get(runFilesByPath).get(at.file.path) ?? {};
  if (role === undefined) return undefined;
  if (db.get(unusedRoles).has(role)) return 'No play uses this role at present.';
  if (kind === 'tasks' && !reached && isLeftOver(db, file, role)) return 'Nothing includes this file at present.';
  const isOwnMain = kind === 'handlers' && /\/handlers\/main(?:\.ya?ml)?$/.test(file.path);
  return isOwnMain && isInIdleHandler(db, file, at) ? 'Nothing notifies this handler at present.' : undefined;
}
