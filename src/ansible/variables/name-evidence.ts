import { isWithin } from '../../core/paths.js';
import { isSecretName } from '../../core/secrets.js';
import { textOf, type Span } from '../../core/source-file.js';
import { entryAt } from '../../core/value.js';
import { defineQuery } from '../../workspace/query.js';
import { gapOfPlay } from '../playbooks/scope.js';
import { variableCatalogue } from './catalogue.js';
import type { Gap } from './gaps.js';
import { endingChange, isPluralOf } from './near-names.js';
import { isHidden, isUnread, mayBePrivate, type Evidence, type Inquiry } from './inquiry.js';

// Evidence that the read has the wrong name.

const RESULT_USES =
  /^(?:stdout|stdout_lines|stderr|stderr_lines|rc|stat|changed|failed|succeeded|success|skipped|results)$/;

export function builtIn({ catalogue, name }: Inquiry): Evidence | undefined {
  const meant = catalogue.builtInMeantBy(name);
  return meant === undefined ? undefined : { says: `; did you mean ${meant}?`, advice: 'Correct the name.', meant };
}

export function noLoop({ catalogue }: Inquiry, { task, at }: Gap): Evidence | undefined {
  // A loop that is misspelt or indented too far is another rule's.
  const isOwn = at.file === task.node.file || task.module === 'template';
  const isGiven =
    catalogue.settingsOf('item').length > 0 ||
    task.enclosing.some(({ kind, node }) => kind === 'include' && /\bitem=/.test(textOf(node)));
  if (!isOwn || isGiven || (/\b(?:with_\w+|loop) *:/.test(textOf(task.node)) && !task.node.entries.has('loop_control')))
    return undefined;
  const caller = task.enclosing.findLast(({ kind }) => kind === 'include' || kind === 'import');
  return {
    says: ': no loop around the task has that variable',
    advice: 'Give the task a loop, or use the name in its loop_var.',
    isOfAllHosts: true,
    related: caller ? [{ at: caller.node, message: 'The task is included here' }] : [],
  };
}

export function result({ name, isSetNowhere }: Inquiry, { use = '', play }: Gap): Evidence | undefined {
  // A mapping of settings may have such a key too, and a role that is not here may register it.
  if (
    !isSetNowhere ||
    !RESULT_USES.test(use) ||
    play.run.references.some(({ kind, state }) => kind === 'tasks' && state === 'missing')
  )
    return undefined;
  return {
    says: ': it is read as the result of a task, but no task registers it',
    advice: `Add "register: ${name}" to the task.`,
  };
}

/** Where the read could have seen another name. */
function visible(
  { catalogue, name }: Inquiry,
  other: string,
  { scope, audiences, task }: Gap,
): { readonly at: Span } | undefined {
  // A file that nothing loads may be another program's, with its own spelling of the name.
  const [inventory, host] = [audiences[0]?.inventory, audiences[0]?.hosts[0]];
  return (
    scope.winner(other, host && inventory?.variable(host, other)) ??
    (other.toLowerCase() === name.toLowerCase() || other.includes('-')
      ? undefined
      : catalogue.looseSettingsOf(other)[0]) ??
    catalogue.assignmentsOf(other).find(({ at }) => at.file === task.node.file) ??
    (host ? undefined : catalogue.settingsOf(other).find(({ source }) => source === 'inventory'))
  );
}

/** In `app_user: "{{ user }}"` the near name cannot be the one that is meant: it would read itself. */
function takesItsValue({ catalogue }: Inquiry, other: string, { at, scope }: Gap): boolean {
  const values = [scope.winner(other, undefined), ...catalogue.settingsOf(other)].flatMap((each) => each?.value ?? []);
  return values.some(({ file, start, end }) => file === at.file && start <= at.start && at.end <= end);
}

export function nearName(inquiry: Inquiry, gap: Gap): Evidence | undefined {
  const { db, name, isSetNowhere, similar } = inquiry;
  const isOpen = db.get(gapOfPlay, gap.play) !== undefined || gap.audiences.some(isHidden);
  // A role from elsewhere often keeps "_name" for itself, beside the "name" that it is given.
  if (isOpen && /^_|vault/i.test(name)) return undefined;
  const isOnlySealed =
    !db.get(gapOfPlay, gap.play) &&
    gap.audiences.every(({ hosts, inventory }) => hosts.length > 0 && inventory.hostsKnown);
  const found = similar().flatMap(({ other, change }) => {
    const at = visible(inquiry, other, gap)?.at;
    if (!at || takesItsValue(inquiry, other, gap)) return [];
    const isBeside =
      at.file === gap.at.file ||
      (gap.task.role !== undefined && [at, gap.at].every(({ file }) => isWithin(file.path, gap.task.role?.path ?? '')));
    const isTypo = change === 'typo' && !isPluralOf(name, other);
    // What is encrypted or not here may set the one name, and read the other.
    const isRenamed = change === 'word' && name.split('_').length > 2 && isOnlySealed;
    // An inventory that is kept elsewhere may well set a name that differs by a whole word.
    const mayBeSetElsewhere =
      change === 'word' && gap.audiences.every(({ hosts }) => hosts.length === 0) && at.file !== gap.at.file;
    const isClear =
      isTypo || isRenamed || ((isBeside || !isOpen) && !(isOpen && isSecretName(name)) && !mayBeSetElsewhere);
    const isSpare = isClear && (isTypo || isSetNowhere) && isUnread(db, other);
    const lostPrefix = change === 'prefix' && other.endsWith(name) && name.includes('_') && at.file === gap.at.file;
    const holds = isSpare || (isSetNowhere && isClear && (isTypo || lostPrefix));
    return holds ? [{ other, at, isSpare, rank: Number(!isTypo) * 2 + Number(!isSpare) }] : [];
  });
  const [best] = found.sort((left, right) => left.rank - right.rank);
  if (!best) return undefined;
  return {
    says: best.isSpare ? `, while ${best.other} is set and never read` : `; did you mean ${best.other}?`,
    advice: 'Use one name in both places.',
    meant: best.other,
    related: [{ at: best.at, message: `${best.other} is set here` }],
  };
}

const otherEndings = defineQuery('names that are set and end otherwise', (db, name: string) =>
  db
    .get(variableCatalogue)
    .names()
    .flatMap((other) => {
      const change = endingChange(name, other);
      return change ? [{ other, change }] : [];
    }),
);

/** The last word says what a value is, so the other name must be unread or passed by the task, and the only such. */
export function otherEnding(inquiry: Inquiry, gap: Gap): Evidence | undefined {
  const { db, name, isSetNowhere } = inquiry;
  const isOpen = db.get(gapOfPlay, gap.play) !== undefined || gap.audiences.some(isHidden);
  if (!isSetNowhere || isSecretName(name) || (isOpen && mayBePrivate(name))) return undefined;
  const found = db.get(otherEndings, name).flatMap(({ other, change }) => {
    const at = visible(inquiry, other, gap)?.at;
    if (!at) return [];
    const isGiven = gap.task.vars.some(({ entries }) => entries.has(other)) && gap.at.file.text.includes(other);
    const isSpare = isUnread(db, other);
    return isSpare || (isGiven && change === 'added') ? [{ other, at, isSpare }] : [];
  });
  const [only, ...more] = found;
  if (!only || more.length > 0) return undefined;
  return {
    says: only.isSpare ? `, while ${only.other} is set and never read` : `; did you mean ${only.other}?`,
    advice: 'Use one name in both places.',
    meant: only.other,
    related: [{ at: only.at, message: `${only.other} is set here` }],
  };
}

export function keyOfMapping({ catalogue, name, isSetNowhere }: Inquiry, { at: { file } }: Gap): Evidence | undefined {
  if (!isSetNowhere || !/^\w+_\w+$/.test(name)) return undefined;
  if (!['.', "['", '["'].some((opening) => file.text.includes(opening + name))) return undefined;
  for (const [, holder = ''] of file.text.matchAll(new RegExp(`(?<![\\w.])(\\w+)(?:\\.|\\[['"])${name}\\b`, 'g'))) {
    const at = catalogue
      .settingsOf(holder)
      .map(({ value }) => entryAt(value, name)?.key)
      .find(Boolean);
    // A name that is tried first, with the key as its fallback, is an override on purpose.
    const isOverride = new RegExp(`\\b${name}\\s*\\|\\s*d(?:efault)?\\(\\s*${holder}\\b`).test(file.text);
    if (at && !isOverride)
      return {
        says: `: it is only a key of ${holder}`,
        advice: `Read ${holder}.${name}.`,
        meant: `${holder}.${name}`,
        related: [{ at, message: `${holder}.${name} is set here` }],
      };
  }
  return undefined;
}
