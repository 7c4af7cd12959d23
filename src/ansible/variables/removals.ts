import { textOf, type Span } from '../../core/source-file.js';
import { valueAt } from '../../core/value.js';
import { hasTemplate } from '../../formats/jinja/index.js';
import { filesAt } from '../../repo/files.js';
import { isYamlPath } from '../playbooks/files.js';
import { defineComparison, type Db } from '../../workspace/query.js';
import { playbookIn } from '../playbooks/play.js';
import type { Play } from '../playbooks/index.js';
import { gapOfPlay, Scope } from '../playbooks/scope.js';
import { literalParts, matchesParts } from '../playbooks/wildcards.js';
import { audiencesOf, type Audience } from './audiences.js';
import { variableCatalogue } from './catalogue.js';
import { isHidden, isUnread } from './inquiry.js';
import { unsetReads, type Gap } from './gaps.js';
import { isTypoOf, wordChange } from './near-names.js';
import { REACH } from './reach.js';

/** A variable that hosts had before the change, and that their plays still read. */
export interface Removal {
  readonly name: string;
  /** In the base revision. */
  readonly was: Span;
  readonly gaps: readonly [Gap, ...Gap[]];
  /** The run comes to a read, and nothing hidden could set it. */
  readonly isCertain: boolean;
  readonly renamedTo: { readonly name: string; readonly at: Span } | undefined;
}

function playsIn(db: Db, path: string): Play[] {
  const file = db.read(path);
  return (file ? db.get(playbookIn, file) : []).filter((entry) => 'hosts' in entry);
}

/** The same play in another revision: by its name and hosts or, where the file has as many plays, by its place. */
export function counterpartOf(play: Play, own: Db, other: Db): Play | undefined {
  const [ours, theirs] = [playsIn(own, play.file.path), playsIn(other, play.file.path)];
  if (ours.length === theirs.length && ours.length === 1) return theirs[0];
  const titleOf = ({ node, hosts }: Play): string => `${textOf(valueAt(node, 'name') ?? hosts)}\0${textOf(hosts)}`;
  const namesakes = (plays: Play[]): Play[] => plays.filter((each) => titleOf(each) === titleOf(play));
  return (
    namesakes(theirs)[namesakes(ours).indexOf(play)] ??
    (ours.length === theirs.length ? theirs[ours.indexOf(play)] : undefined)
  );
}

/** The read for those of its hosts that had the variable in the base revision. */
function lostBy(gap: Gap, before: Db, after: Db): { gap: Gap; was: Span } | undefined {
  const { name, task } = gap;
  const play = counterpartOf(gap.play, after, before);
  const inFile = play?.run.tasks.filter(({ node }) => node.file.path === task.node.file.path) ?? [];
  const same = inFile.find(({ node }) => textOf(node) === textOf(task.node));
  const old = same ?? inFile[0];
  if (!play || !old) return undefined;
  const olds = before.get(audiencesOf, play);
  const scope = new Scope(before, olds[0].inventory, play, old);
  let was: Span | undefined;
  const audiences = gap.audiences.flatMap((audience): Audience[] => {
    const inventory = olds.find((each) => each.inventory.path === audience.inventory.path)?.inventory;
    const had = (hostName: string | undefined): boolean => {
      const host = hostName === undefined ? undefined : inventory?.hosts.get(hostName);
      const winner = scope.winner(name, host && inventory?.variable(host, name));
      // Another task's own variables were never this one's.
      const counts = winner !== undefined && (same !== undefined || !/^(?:loop|task-vars)$/.test(winner.layer));
      if (counts) was ??= winner.at;
      return counts;
    };
    const hosts = audience.hosts.filter((host) => had(host.name));
    return hosts.length > 0 || (audience.hosts.length === 0 && had(undefined)) ? [{ ...audience, hosts }] : [];
  });
  if (was) return { gap: { ...gap, audiences }, was };
  // Where it is not known which file a host took it from, it must be gone from all of them.
  const catalogue = before.get(variableCatalogue);
  const isOpen =
    gap.throughHostvars === true ||
    gap.audiences.some(({ hosts, inventory }) => hosts.length === 0 || !inventory.hostsKnown);
  const only =
    (isOpen ? catalogue.settingsOf(name) : catalogue.looseSettingsOf(name))[0] ??
    catalogue.assignmentsOf(name).find(({ kind }) => kind === 'set' || kind === 'result');
  return only && !after.get(variableCatalogue).isSetAnywhere(name)
    ? { gap: { ...gap, reach: Math.max(gap.reach, REACH.likely) }, was: only.at }
    : undefined;
}

function newNameFor(name: string, before: Db, after: Db): Removal['renamedTo'] {
  const [old, current] = [before.get(variableCatalogue), after.get(variableCatalogue)];
  const values = new Set(old.settingsOf(name).map(({ at, value }) => `${at.file.path} ${textOf(value)}`));
  const added = current.names().filter((other) => !old.isSetAnywhere(other));
  const settings = added.flatMap((other) => current.settingsOf(other));
  return (
    [...settings, ...added.flatMap((other) => current.assignmentsOf(other))].find(
      (each) => isTypoOf(name, each.name) || wordChange(name, each.name),
    ) ??
    settings.find(
      ({ name: other, at, value }) =>
        values.has(`${at.file.path} ${textOf(value)}`) && (textOf(value).length > 5 || isUnread(after, other)),
    )
  );
}

/** Whether a `set_fact` of the play computes a name that could be this one. */
function mayBeComputed({ name, play }: Gap): boolean {
  return play.run.tasks.some(
    ({ module, args }) =>
      module === 'set_fact' &&
      [...args.keys()].some((key) => hasTemplate(key) && matchesParts(literalParts(key), name)),
  );
}

/** The variable may have moved into an encrypted file that is passed with `-e`. */
function changesVault(before: Db, after: Db): boolean {
  return filesAt(
    after,
    after.files.filter((path) => isYamlPath(path) || /vault|secret/i.test(path)),
  ).some(({ path, text }) => text.startsWith('$ANSIBLE_VAULT;') && before.read(path)?.text !== text);
}

export const removedVariables = defineComparison('removed variables', ({ before, after }): Removal[] =>
  [...after.get(unsetReads)].flatMap(([name, reads]) => {
    if (name === 'item' || !before.get(variableCatalogue).isSetAnywhere(name)) return [];
    const catalogue = after.get(variableCatalogue);
    const lost = reads
      .filter(({ optional, rivals, scope }) => !optional && rivals.length === 0 && !scope.doubtAbout(name))
      // Where others keep it, a switch that cannot be evaluated probably tells the hosts apart.
      .filter(({ reach }) => reach < REACH.doubtful || !catalogue.isSetAnywhere(name))
      .filter((gap) => !mayBeComputed(gap))
      .flatMap((gap) => lostBy(gap, before, after) ?? [])
      .sort((left, right) => left.gap.reach - right.gap.reach);
    const [first, ...others] = lost;
    if (!first || catalogue.isInput(name) || catalogue.isInBrokenFile(name)) return [];
    const gaps: Removal['gaps'] = [first.gap, ...others.map(({ gap }) => gap)];
    const isCertain =
      !changesVault(before, after) &&
      gaps.some(
        ({ reach, play, audiences }) =>
          reach === REACH.certain && !after.get(gapOfPlay, play) && !audiences.every(isHidden),
      );
    return [{ name, was: first.was, gaps, isCertain, renamedTo: newNameFor(name, before, after) }];
  }),
);
