import { folderOf, isWithin } from '../../core/paths.js';
import { isSecretName } from '../../core/secrets.js';
import { textOf, type Span } from '../../core/source-file.js';
import { entryAt } from '../../core/value.js';
import { listOf } from '../../core/wording.js';
import type { Host } from '../inventory.js';
import { documentOf } from '../playbooks/files.js';
import { playbookIndex } from '../playbooks/index.js';
import { gapOfPlay } from '../playbooks/scope.js';
import { detailsOf } from '../resolved.js';
import { audiencesOf, type Audience } from './audiences.js';
import { counterparts } from './environments.js';
import { inventoryHomes, type Gap } from './gaps.js';
import { REACH } from './reach.js';

import { isHidden, type Evidence, type Inquiry } from './inquiry.js';

// Evidence that other hosts, environments or plays have the variable, and that this one was forgotten.

/** An inventory of throwaway machines runs only some of the plays. */
const FOR_TRIALS = /(?:^|[/_-])(?:vagrant|local[-_]?test(?:ing)?|sandbox)(?:$|[/_.-])/i;

export function siblings({ db, catalogue, name }: Inquiry, gap: Gap): Evidence | undefined {
  const { play, task, reach } = gap;
  if (reach === REACH.doubtful || !catalogue.isSetInInventory(name) || gap.throughHostvars) return undefined;
  // A role that is not here may have a default, though hardly under another role's name.
  const prefix = task.role?.path.replace(/.*[/.]/, '').replaceAll('-', '_');
  if (db.get(gapOfPlay, play) && !(prefix && name.startsWith(prefix))) return undefined;
  const all = db.get(audiencesOf, play);
  const definitionFor = ({ inventory, hosts: [host] }: Audience): { readonly at: Span } | undefined =>
    host && inventory.variable(host, name);
  const [having, lacking] = [all.filter(definitionFor), all.filter((each) => !definitionFor(each))];
  const [first] = having;
  const at = first && definitionFor(first)?.at;
  const sealedFor = ({ inventory, hosts }: Audience): unknown[] =>
    hosts.slice(0, 1).flatMap((host: Host) =>
      detailsOf(inventory)
        .entriesOf(host)
        .filter(({ hidden }) => hidden),
    );
  const shared = new Set(having.flatMap(sealedFor));
  const audiences = gap.audiences.filter(
    (each) =>
      each.inventory.hostsKnown &&
      !FOR_TRIALS.test(each.inventory.path) &&
      (!isHidden(each) || (!isSecretName(name) && sealedFor(each).every((entry) => shared.has(entry)))),
  );
  if (!at || audiences.length === 0) return undefined;
  const inventoriesOf = (list: readonly Audience[]): Set<unknown> => new Set(list.map(({ inventory }) => inventory));
  const sizeOf = (list: readonly Audience[]): number => list.reduce((sum, { hosts }) => sum + hosts.length, 0);
  const related = [{ at, message: `${name} is set here for others` }];
  const advice = 'Set it there too, or give it a default.';
  if (inventoriesOf(lacking).size === 1 && inventoriesOf(all).size === inventoriesOf(having).size + 1)
    return {
      says: ` in ${lacking[0]?.inventory.path ?? ''}, though every other inventory sets it`,
      advice,
      related,
      audiences,
    };
  // A play for all hosts is often run with --limit.
  const isException = (lacking.length === 1 && textOf(play.hosts) !== 'all') || sizeOf(lacking) * 4 <= sizeOf(having);
  return isException && sizeOf(lacking) <= sizeOf(having)
    ? { says: ', though the other hosts of the play have it', advice, related, audiences }
    : undefined;
}

/** Files for `-e`, one for each environment. */
export function environmentFiles(
  { db, catalogue, name }: Inquiry,
  { reach, audiences, play }: Gap,
): Evidence | undefined {
  const settings = catalogue.looseSettingsOf(name);
  const [first] = settings;
  if (!first || reach === REACH.doubtful || isSecretName(name)) return undefined;
  const family = db.get(counterparts)(first.at.file);
  const lacking = family.filter((file) => !entryAt(documentOf(file), name));
  const having = family.length - lacking.length;
  if (having < 2 || having < settings.length) return undefined;
  const homes = db.get(inventoryHomes);
  const runsIn = (folder: string): boolean =>
    audiences.some(({ inventory, hosts }) => hosts.length > 0 && isWithin(inventory.path, folder));
  const isOnlyGap = lacking.length === 1 && !catalogue.isSetInInventory(name) && (audiences[0]?.hosts.length ?? 0) > 0;
  const left = lacking.filter(({ path }) => (homes.has(folderOf(path)) ? runsIn(folderOf(path)) : isOnlyGap));
  if (left.length === 0 || play.varsFiles.some(({ state }) => state === 'missing')) return undefined;
  return {
    says: ` in ${listOf(
      left.map(({ path }) => path),
      'or',
      3,
    )}, though the files of other environments set it`,
    advice: 'Set it there too, or give it a default.',
    related: [{ at: first.at, message: `${name} is set here for another environment` }],
    audiences: [],
  };
}

export function otherPlay(
  { db, catalogue, name }: Inquiry,
  { reach, play, audiences, throughHostvars }: Gap,
): Evidence | undefined {
  const settings = catalogue.settingsOf(name);
  const [first] = settings;
  if (!first || reach === REACH.doubtful || throughHostvars || settings.some(({ source }) => source !== 'vars-file'))
    return undefined;
  const { path } = first.at.file;
  const index = db.get(playbookIndex);
  const mayBeIncluded = index.plays.some(
    ({ file, run }) => file === play.file && run.tasks.some(({ module }) => module === 'include_vars'),
  );
  if (db.get(gapOfPlay, play) || audiences.some(isHidden) || mayBeIncluded || index.isPassedAsExtra(name))
    return undefined;
  return {
    says: `: it is in ${path}, which only other plays load`,
    advice: `Add that file to the vars_files of the play in ${play.file.path}.`,
    related: [
      { at: first.at, message: `${name} is set here` },
      { at: play.hosts, message: 'This play does not load it' },
    ],
  };
}
