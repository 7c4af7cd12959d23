import { groupBy } from '../../core/collections.js';
import { isWithin, nameOf } from '../../core/paths.js';
import { filesWithRole } from '../../repo/files.js';
import { defineQuery } from '../../workspace/query.js';
import { documentOf } from '../playbooks/files.js';
import { playbookIndex, type Play } from '../playbooks/index.js';
import { requiredRoles } from '../playbooks/requirements.js';
import { ownPlaybooks, runFiles } from '../playbooks/run-files.js';
import { gapOfPlay } from '../playbooks/scope.js';
import { variableCatalogue } from './catalogue.js';
import { unsetReads, type Gap } from './gaps.js';
import { isHidden, mayBePrivate, type Evidence, type Inquiry } from './inquiry.js';
import { REACH } from './reach.js';

// Evidence from the repository's habit: it sets what it reads, and this name is the exception.

const MOST_EXCEPTIONS = 3;
const FEWEST_SET_FOR_EACH = 10;
const MOST_READS = 4;
const FEWEST_RELATIVES = 2;

const firstWordOf = (name: string): string => name.replace(/^_+/, '').replace(/_.*/s, '').toLowerCase();

/** The names that a play needs, and that no file sets or passes. */
const unexplained = defineQuery('names that nothing explains', (db) => {
  const catalogue = db.get(variableCatalogue);
  const needed = [...db.get(unsetReads)].filter(([, gaps]) => gaps.some(({ optional }) => !optional));
  const names = needed
    .map(([name]) => name)
    .filter((name) => name !== 'item' && !catalogue.isSetAnywhere(name) && !catalogue.isInput(name));
  const plain = names.filter((name) => !name.startsWith('vault'));
  const set = [...db.get(playbookIndex).namesRead].filter((name) => catalogue.isSetAnywhere(name));
  return {
    isRare: plain.length <= MOST_EXCEPTIONS && plain.length * FEWEST_SET_FOR_EACH <= set.length,
    byFirstWord: groupBy(names, firstWordOf),
  };
});

const namesByFirstWord = defineQuery('set names by first word', (db) =>
  groupBy(db.get(variableCatalogue).names(), firstWordOf),
);

/** A page or a comment that names a variable mostly tells the operator to give it. */
const wordsOfNotes = defineQuery('words in pages and comments', (db) => {
  const comments = db
    .get(runFiles)
    .flatMap(({ file, kind }) =>
      kind === 'template' || kind === 'copied'
        ? []
        : kind === 'argument specs'
          ? file.text
          : (file.text.match(/#.*/g) ?? []),
    );
  const pages = filesWithRole(db, 'docs').map(({ text }) => text);
  return new Set([...comments, ...pages].flatMap((text) => text.match(/\w+/g) ?? []));
});

export function absentRolesOf({ run }: Play): string[] {
  return run.roleUses.flatMap(({ role, reference }) => (role ? [] : reference.name));
}

/** Whether one of the roles is named like the variable, and so may have a default for it. */
export function isNamedLike(roles: readonly string[], name: string): boolean {
  return roles.some((role) => nameOf(role).toLowerCase().includes(firstWordOf(name)));
}

/** Those with the same first word, in the defaults of the task's role or among its variables. */
function relativesOf(
  { db, catalogue, name }: Inquiry,
  { task: { role } }: Gap,
): ReturnType<Inquiry['catalogue']['settingsOf']> {
  if (!role || !name.includes('_')) return [];
  return (db.get(namesByFirstWord).get(firstWordOf(name)) ?? []).flatMap((other) =>
    catalogue
      .settingsOf(other)
      .filter(({ at }) => isWithin(at.file.path, role.path))
      .slice(0, 1),
  );
}

export function onlyException(inquiry: Inquiry, gap: Gap): Evidence | undefined {
  const { db, name, isSetNowhere } = inquiry;
  const { play, at, audiences, reach } = gap;
  if (!isSetNowhere || db.get(playbookIndex).readsOf(name).length > MOST_READS) return undefined;
  // What a playbook itself reads is often given with -e.
  if (db.get(ownPlaybooks).includes(at.file) || isNamedLike([...absentRolesOf(play), ...db.get(requiredRoles)], name))
    return undefined;
  const isClosed = !db.get(gapOfPlay, play) && !audiences.some(isHidden);
  if (mayBePrivate(name) || (!isClosed && (reach === REACH.doubtful || gap.throughHostvars))) return undefined;
  // A variable that only takes another's value is how a repository reads its vault.
  if (!isClosed && documentOf(at.file)?.kind === 'map' && !/templates?\//.test(at.file.path)) return undefined;
  const { isRare, byFirstWord } = db.get(unexplained);
  const [relative, ...more] = relativesOf(inquiry, gap);
  const hasHosts = audiences.every(({ hosts, inventory }) => hosts.length > 0 && inventory.hostsKnown);
  const isLeftOut =
    hasHosts && more.length + 1 >= FEWEST_RELATIVES && (byFirstWord.get(firstWordOf(name))?.length ?? 0) <= 2;
  if (!((isRare && (isClosed || (hasHosts && name.includes('_')))) || isLeftOut) || db.get(wordsOfNotes).has(name))
    return undefined;
  return {
    says: isLeftOut
      ? ' in any file that can be read, though its role sets its other variables'
      : ' in any file that can be read, unlike nearly all that the plays read',
    advice: 'Correct the name, or set it. If it is given with -e or in a vault, say so in a comment that names it.',
    isOfAllHosts: true,
    related: isLeftOut && relative ? [{ at: relative.at, message: `${relative.name} is set here` }] : [],
  };
}
