import { lazy } from '../../core/collections.js';
import { folderOf, isWithin } from '../../core/paths.js';
import { isSecretName } from '../../core/secrets.js';
import { textOf, type Span } from '../../core/source-file.js';
import { entryAt } from '../../core/value.js';
import { listOf } from '../../core/wording.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Host } from '../inventory.js';
import { documentOf } from '../playbooks/files.js';
import { playbookIndex } from '../playbooks/index.js';
import { gapOfPlay } from '../playbooks/scope.js';
import { detailsOf } from '../resolved.js';
import { audiencesOf, type Audience } from './audiences.js';
import { variableCatalogue, type Catalogue } from './catalogue.js';
import { counterparts } from './environments.js';
import { inventoryHomes, unsetReads, type Gap } from './gaps.js';
import { isPluralOf, isTypoOf, wordChange } from './near-names.js';
import { REACH } from './template-walk.js';

/** Why an unset variable is a mistake, and not an input that the files do not show. */
export interface Evidence {
  /** Completes "NAME is not set...". */
  readonly says: string;
  readonly advice: string;
  /** The name to read in its place. */
  readonly meant?: string;
  readonly related?: readonly { readonly at: Span; readonly message: string }[];
  /** Those of the read's audiences for which it holds, if not for all. */
  readonly audiences?: readonly Audience[];
}

const RESULT_USES =
  /^(?:stdout|stdout_lines|stderr|stderr_lines|rc|stat|changed|failed|succeeded|success|skipped|results)$/;

/** Whether nothing reads a name, however indirectly. */
export function isUnread(db: Db, name: string): boolean {
  return !db.get(playbookIndex).mayRead(name) && !db.get(variableCatalogue).isInput(name);
}

export function isHidden({ inventory, hosts: [host] }: Audience): boolean {
  return !host || !inventory.hostsKnown || inventory.hasHiddenVariables(host);
}

/** Weighs the reads of one name. */
class Inquiry {
  private readonly db: Db;
  private readonly catalogue: Catalogue;
  private readonly name: string;
  private readonly isSetNowhere: boolean;
  private readonly similar = lazy(() =>
    this.catalogue.names().flatMap((other) => {
      const change = isTypoOf(this.name, other) ? 'typo' : wordChange(this.name, other);
      return change && other !== this.name ? [{ other, change }] : [];
    }),
  );

  constructor(db: Db, name: string) {
    this.db = db;
    this.catalogue = db.get(variableCatalogue);
    this.name = name;
    this.isSetNowhere = !this.catalogue.isSetAnywhere(name);
  }

  evidenceFor(gap: Gap): Evidence | undefined {
    if (gap.optional) return this.keyOfMapping(gap);
    if (gap.rivals.length > 0 || this.catalogue.looseSettingsOf(this.name).length > 0)
      return this.environmentFiles(gap);
    if (this.name === 'item') return this.noLoop(gap);
    if (!this.isSetNowhere && gap.scope.doubtAbout(this.name)) return undefined;
    return (
      this.builtIn() ??
      this.nearName(gap) ??
      this.result(gap) ??
      this.keyOfMapping(gap) ??
      this.siblings(gap) ??
      this.otherPlay(gap)
    );
  }

  private builtIn(): Evidence | undefined {
    const meant = this.catalogue.builtInMeantBy(this.name);
    return meant === undefined ? undefined : { says: `; did you mean ${meant}?`, advice: 'Correct the name.', meant };
  }

  private noLoop({ task, at }: Gap): Evidence | undefined {
    // A loop that is misspelt or indented too far is another rule's.
    const isOwn = at.file === task.node.file || task.module === 'template';
    if (
      !isOwn ||
      !this.isSetNowhere ||
      (/\b(?:with_\w+|loop) *:/.test(textOf(task.node)) && !task.node.entries.has('loop_control'))
    )
      return undefined;
    return {
      says: ': no loop around the task has that variable.',
      advice: 'Give the task a loop, or use the name in its loop_var.',
    };
  }

  private result({ use = '', play }: Gap): Evidence | undefined {
    // A mapping of settings may have such a key too, and a role that is not here may register it.
    if (
      !this.isSetNowhere ||
      !RESULT_USES.test(use) ||
      play.run.references.some(({ kind, state }) => kind === 'tasks' && state === 'missing')
    )
      return undefined;
    return {
      says: ': it is read as the result of a task, but no task registers it.',
      advice: `Add "register: ${this.name}" to the task.`,
    };
  }

  /** Where the read could have seen another name. */
  private visible(other: string, { scope, audiences, task }: Gap): { readonly at: Span } | undefined {
    const [inventory, host] = [audiences[0]?.inventory, audiences[0]?.hosts[0]];
    return (
      scope.winner(other, host && inventory?.variable(host, other)) ??
      (other.toLowerCase() === this.name.toLowerCase() ? undefined : this.catalogue.looseSettingsOf(other)[0]) ??
      this.catalogue.assignmentsOf(other).find(({ at }) => at.file === task.node.file) ??
      (host ? undefined : this.catalogue.settingsOf(other).find(({ source }) => source === 'inventory'))
    );
  }

  private nearName(gap: Gap): Evidence | undefined {
    const { name } = this;
    const isOpen = this.db.get(gapOfPlay, gap.play) !== undefined || gap.audiences.some(isHidden);
    if (isOpen && /vault/i.test(name)) return undefined;
    const found = this.similar().flatMap(({ other, change }) => {
      const at = this.visible(other, gap)?.at;
      if (!at) return [];
      const isBeside =
        at.file === gap.at.file ||
        (gap.task.role !== undefined &&
          [at, gap.at].every(({ file }) => isWithin(file.path, gap.task.role?.path ?? '')));
      const isTypo = change === 'typo' && !isPluralOf(name, other);
      // What is encrypted or not here may set the one name, and read the other.
      const isClear = isTypo || ((isBeside || !isOpen) && !(isOpen && isSecretName(name)));
      const isSpare = isClear && (isTypo || this.isSetNowhere) && isUnread(this.db, other);
      const lostPrefix = change === 'prefix' && other.endsWith(name) && name.includes('_') && at.file === gap.at.file;
      const holds = isSpare || (this.isSetNowhere && isClear && (isTypo || lostPrefix));
      return holds ? [{ other, at, isSpare, rank: Number(!isTypo) * 2 + Number(!isSpare) }] : [];
    });
    const [best] = found.sort((left, right) => left.rank - right.rank);
    if (!best) return undefined;
    return {
      says: best.isSpare ? `, while ${best.other} is set and never read.` : `; did you mean ${best.other}?`,
      advice: 'Use one name in both places.',
      meant: best.other,
      related: [{ at: best.at, message: `${best.other} is set here` }],
    };
  }

  private keyOfMapping({ at: { file } }: Gap): Evidence | undefined {
    const { name } = this;
    if (!this.isSetNowhere || !/^\w+_\w+$/.test(name)) return undefined;
    for (const [, holder = ''] of file.text.matchAll(new RegExp(`(?<![\\w.])(\\w+)(?:\\.|\\[['"])${name}\\b`, 'g'))) {
      const at = this.catalogue
        .settingsOf(holder)
        .map(({ value }) => entryAt(value, name)?.key)
        .find(Boolean);
      // A name that is tried first, with the key as its fallback, is an override on purpose.
      const isOverride = new RegExp(`\\b${name}\\s*\\|\\s*d(?:efault)?\\(\\s*${holder}\\b`).test(file.text);
      if (at && !isOverride)
        return {
          says: `: it is only a key of ${holder}.`,
          advice: `Read ${holder}.${name}.`,
          meant: `${holder}.${name}`,
          related: [{ at, message: `${holder}.${name} is set here` }],
        };
    }
    return undefined;
  }

  private siblings(gap: Gap): Evidence | undefined {
    const { name } = this;
    const { play, task, reach } = gap;
    if (reach === REACH.doubtful || !this.catalogue.isSetInInventory(name) || gap.throughHostvars) return undefined;
    // A role that is not here may have a default, though hardly under another role's name.
    const prefix = task.role?.path.replace(/.*[/.]/, '').replaceAll('-', '_');
    if (this.db.get(gapOfPlay, play) && !(prefix && name.startsWith(prefix))) return undefined;
    const all = this.db.get(audiencesOf, play);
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
        (!isHidden(each) || (!isSecretName(name) && sealedFor(each).every((entry) => shared.has(entry)))),
    );
    if (!at || audiences.length === 0) return undefined;
    const inventoriesOf = (list: readonly Audience[]): Set<unknown> => new Set(list.map(({ inventory }) => inventory));
    const sizeOf = (list: readonly Audience[]): number => list.reduce((sum, { hosts }) => sum + hosts.length, 0);
    const related = [{ at, message: `${name} is set here for others` }];
    const advice = 'Set it there too, or give it a default.';
    if (inventoriesOf(lacking).size === 1 && inventoriesOf(all).size === inventoriesOf(having).size + 1)
      return { says: ', though every other inventory sets it.', advice, related, audiences };
    // A play for all hosts is often run with --limit.
    const isException = (lacking.length === 1 && textOf(play.hosts) !== 'all') || sizeOf(lacking) * 4 <= sizeOf(having);
    return isException && sizeOf(lacking) <= sizeOf(having)
      ? { says: ', though the other hosts of the play have it.', advice, related, audiences }
      : undefined;
  }

  /** Files for `-e`, one for each environment. */
  private environmentFiles({ reach, audiences, play }: Gap): Evidence | undefined {
    const settings = this.catalogue.looseSettingsOf(this.name);
    const [first] = settings;
    if (!first || reach === REACH.doubtful || isSecretName(this.name)) return undefined;
    const family = this.db.get(counterparts)(first.at.file);
    const lacking = family.filter((file) => !entryAt(documentOf(file), this.name));
    const having = family.length - lacking.length;
    if (having < 2 || having < settings.length) return undefined;
    const homes = this.db.get(inventoryHomes);
    const runsIn = (folder: string): boolean =>
      audiences.some(({ inventory, hosts }) => hosts.length > 0 && isWithin(inventory.path, folder));
    const isOnlyGap =
      lacking.length === 1 && !this.catalogue.isSetInInventory(this.name) && (audiences[0]?.hosts.length ?? 0) > 0;
    const left = lacking.filter(({ path }) => (homes.has(folderOf(path)) ? runsIn(folderOf(path)) : isOnlyGap));
    if (left.length === 0 || play.varsFiles.some(({ state }) => state === 'missing')) return undefined;
    return {
      says: ` in ${listOf(
        left.map(({ path }) => path),
        'or',
        3,
      )}, though the files of other environments set it.`,
      advice: 'Set it there too, or give it a default.',
      related: [{ at: first.at, message: `${this.name} is set here for another environment` }],
      audiences: [],
    };
  }

  private otherPlay({ reach, play, audiences, throughHostvars }: Gap): Evidence | undefined {
    const settings = this.catalogue.settingsOf(this.name);
    const [first] = settings;
    if (!first || reach === REACH.doubtful || throughHostvars || settings.some(({ source }) => source !== 'vars-file'))
      return undefined;
    const { path } = first.at.file;
    const index = this.db.get(playbookIndex);
    const mayBeIncluded = index.plays.some(
      ({ file, run }) => file === play.file && run.tasks.some(({ module }) => module === 'include_vars'),
    );
    if (this.db.get(gapOfPlay, play) || audiences.some(isHidden) || mayBeIncluded || index.isPassedAsExtra(this.name))
      return undefined;
    return {
      says: `: it is in ${path}, which only other plays load.`,
      advice: `Add that file to the vars_files of the play in ${play.file.path}.`,
      related: [
        { at: first.at, message: `${this.name} is set here` },
        { at: play.hosts, message: 'This play does not load it' },
      ],
    };
  }
}

export interface UndefinedVariable {
  readonly name: string;
  readonly evidence: Evidence;
  /** Those for which there is evidence. */
  readonly gaps: readonly [Gap, ...Gap[]];
}

export const undefinedVariables = defineQuery('undefined variables', (db): UndefinedVariable[] =>
  [...db.get(unsetReads)].flatMap(([name, reads]) => {
    const inquiry = new Inquiry(db, name);
    const shown = reads.flatMap((gap) => {
      const evidence = inquiry.evidenceFor(gap);
      return evidence ? [{ evidence, gap: { ...gap, audiences: evidence.audiences ?? gap.audiences } }] : [];
    });
    const [first, ...others] = shown;
    if (!first || (name !== 'item' && db.get(variableCatalogue).isInput(name))) return [];
    // Each task without a loop is a fault of its own.
    if (name === 'item') return shown.map(({ evidence, gap }) => ({ name, evidence, gaps: [gap] }));
    return [{ name, evidence: first.evidence, gaps: [first.gap, ...others.map(({ gap }) => gap)] }];
  }),
);
