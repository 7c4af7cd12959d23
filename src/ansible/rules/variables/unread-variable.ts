import { groupBy } from '../../../core/collections.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import type { Span } from '../../../core/source-file.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { isInventoryVariablesPath } from '../../playbooks/files.js';
import { playbookIndex } from '../../playbooks/index.js';
import { isOwnContent } from '../../playbooks/ownership.js';
import { ownPlays } from '../../playbooks/run-files.js';
import { variableCatalogue } from '../../variables/catalogue.js';
import { undefinedVariables } from '../../variables/evidence.js';
import { isUnread } from '../../variables/inquiry.js';
import { isPluralOf, isTypoOf } from '../../variables/near-names.js';
import { removedVariables } from '../../variables/removals.js';
import { unreadParameters, type UnreadSetting } from '../../variables/unread-parameters.js';
import { changing, GROUP_VARS, play } from '../example.js';
import { distinctPlaces } from './wording.js';

const wordsOf = (name: string): string[] => name.split(/[-_]/);

/** A word that begins otherwise is another word, as "dbserver" is to "webserver", unless two letters are swapped. */
function keepsWords(name: string, other: string): boolean {
  const [ours, theirs] = [wordsOf(name.toLowerCase().replace(/^-/, '')), wordsOf(other.toLowerCase())];
  const startsAlike = (word: string, meant = ''): boolean =>
    word[0] === meant[0] || (word[0] === meant[1] && word[1] === meant[0]);
  return ours.length === theirs.length && ours.every((word, index) => startsAlike(word, theirs[index]));
}

const readNamesByLength = defineQuery('names that are read, by length', (db) =>
  groupBy(db.get(playbookIndex).namesRead, ({ length }) => length),
);

const readNameMeant = defineQuery('the read name that a name is a typo of', (db, name: string) => {
  const isMeant = (other: string): boolean =>
    isTypoOf(name, other) && !isPluralOf(name, other) && keepsWords(name, other);
  const byLength = db.get(readNamesByLength);
  return [-2, -1, 0, 1, 2].map((step) => byLength.get(name.length + step)?.find(isMeant)).find(Boolean);
});

/** Whether the `vars` or parameters there are in a play that reads the other name, and do not just pass its value on. */
function isPassedTowards(db: Db, { file, start }: Span, meant: string): boolean {
  return db.get(ownPlays).some((play) => {
    const isInPlay = play.file === file && start >= play.node.start && start < play.node.end;
    const reads = isInPlay || play.run.files.has(file) ? play.reads.get(meant) : undefined;
    return reads?.every(({ at }) => at.file !== file);
  });
}

const misspeltSettings = defineQuery('misspelt settings', (db) => {
  if (db.get(ownPlays).length === 0) return [];
  const [catalogue, index] = [db.get(variableCatalogue), db.get(playbookIndex)];
  const told = new Set([
    ...db.get(undefinedVariables).map(({ evidence }) => evidence.meant),
    ...db.get(removedVariables).map(({ renamedTo }) => renamedTo?.name),
  ]);
  const typos = catalogue.names().flatMap((name): UnreadSetting[] => {
    if (index.namesRead.has(name) || told.has(name) || name.startsWith('ansible_') || !/[-_]/.test(name)) return [];
    const inFiles = catalogue
      .settingsOf(name)
      .filter(({ source, at }) => source !== 'loose' || isInventoryVariablesPath(at.file.path));
    const passed = catalogue.assignmentsOf(name).filter(({ kind }) => kind === 'vars');
    const meant = inFiles.length + passed.length === 0 ? undefined : db.get(readNameMeant, name);
    if (meant === undefined) return [];
    const settings = [...inFiles, ...passed.filter(({ at }) => isPassedTowards(db, at, meant))];
    const read = index.readsOf(meant).find(({ at }) => isOwnContent(db, at.file.path));
    if (!read || catalogue.isInput(read.name) || !isUnread(db, name)) return [];
    // Side by side, or where one feeds the other, they are two variables.
    const hasBoth = new Set(
      [...catalogue.settingsOf(read.name), ...catalogue.assignmentsOf(read.name)].map(({ at }) => at.file),
    );
    return settings.some(({ at }) => hasBoth.has(at.file))
      ? []
      : settings.slice(0, 1).map(({ at }) => ({ name, at, read, others: settings.slice(1) }));
  });
  for (const { name } of typos) told.add(name);
  const parameters = groupBy(db.get(unreadParameters), ({ name }) => (told.has(name) ? undefined : name));
  return [...typos, ...[...parameters.values()].map(([first, ...others]) => ({ ...first, others }))];
});

/** The words that differ, beside those that were meant. */
function slipOf(name: string, meant: string): string {
  const words = wordsOf(meant);
  return wordsOf(name)
    .flatMap((word, index) => (word === words[index] ? [] : [word, words[index]]))
    .join(' ');
}

/** One fault for a word that a file misspells in several names. */
const typos = defineQuery('typos in the names of settings', (db) => [
  ...groupBy(db.get(misspeltSettings), ({ name, at, read }) => `${at.file.path}\0${slipOf(name, read.name)}`).values(),
]);

export default defineRule({
  id: 'ansible/unread-variable',
  on: typos,
  severity: 'warning',
  summary: 'A variable that nothing reads is not a typo of one that a task or a template does read.',
  example: changing(GROUP_VARS, 'listen_prot: 8080\n', 'listen_port: 8080\n', {
    'site.yml': play('web', 'debug: msg={{ listen_port | default(80) }}'),
  }),
  check(same, report) {
    const [{ name, at, read, others }, ...alike] = same;
    const edits = same.flatMap((each) => replaceWithin(each.at, each.name, each.read.name, 'unsafe')?.edits ?? []);
    const isFixable = edits.length === same.length && same.every((each) => each.others.length === 0);
    report({
      at,
      message: `Nothing reads ${name}; did you mean ${read.name}?`,
      help: `Ansible silently ignores this value, and ${read.name} keeps its default or a weaker value. Correct the name.`,
      related: [
        { at: read.at, message: `${read.name} is read here` },
        ...distinctPlaces(others.map((each) => each.at)).map((place) => ({ at: place, message: 'It is set here too' })),
        ...alike.map((each) => ({ at: each.at, message: `${each.name} has the same typo` })),
      ],
      fix: isFixable ? { safe: false, edits } : undefined,
      identity: name,
      instances: same.map((each) => each.name),
    });
  },
});
