import { groupBy } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { fileInventories } from '../discovery/registry.js';
import { FREE_TEXT, textArgument } from '../playbooks/actions.js';
import { isInventoryVariablesPath } from '../playbooks/files.js';
import type { Play, Task } from '../playbooks/index.js';
import { readsInCondition, readsInValue } from '../playbooks/reads.js';
import { Scope } from '../playbooks/scope.js';
import { detailsOf } from '../resolved.js';
import { SPECIAL_VARIABLES } from '../templating/special-variables.js';
import { ownPlays } from '../playbooks/run-files.js';
import { audiencesOf, type Audience } from './audiences.js';
import { variableCatalogue, type Catalogue } from './catalogue.js';
import { HostView, type ViewParts } from './host-view.js';
import { REACH, type Shortfall, type UnsetRead } from './reach.js';
import { shortfallsOf } from './shared-walks.js';
import { lookedUpTemplates } from './task-reads.js';

/** A read that finds nothing, with where a play comes to it. */
export type Gap<T = UnsetRead> = T & {
  readonly play: Play;
  readonly task: Task;
  readonly scope: Scope;
  readonly audiences: readonly Audience[];
  /** The loose file that was taken to be loaded. */
  readonly assumed?: SourceFile;
};

const MOST_ALTERNATIVES = 40;

/** The folders that hold an inventory each, where there are several such. */
export const inventoryHomes = defineQuery('folders of inventories', (db) => {
  const homes = new Set(
    db.get(fileInventories).map(({ path }) => (db.kind(path) === 'folder' ? path : folderOf(path))),
  );
  return homes.size > 1 ? homes : new Set<string>();
});

/** What decides a variable for an audience. Those that agree on all that a task asks for share its result. */
function identityOf({ inventory, hosts: [host], varying }: Audience, name: string): unknown {
  if (!host || varying.has(name)) return varying.has(name);
  return SPECIAL_VARIABLES.get(name)?.identity(inventory, host) ?? inventory.variable(host, name)?.value;
}

function gapsAt(db: Db, catalogue: Catalogue, play: Play, task: Task, reach: number): Gap<Shortfall>[] {
  const all = db.get(audiencesOf, play);
  const scope = new Scope(db, all[0].inventory, play, task);
  const homes = db.get(inventoryHomes);
  const shortfallsFor = shortfallsOf(db, task, reach);
  const follow = (parts: ViewParts): { view: HostView; found: Shortfall[] } => {
    const view = new HostView(parts);
    const merges = detailsOf(parts.audience.inventory).ingredients.settings.mergesMappings;
    return { view, found: shortfallsFor(view).filter(({ kind }) => kind !== 'key' || !merges) };
  };

  const gaps: Gap<Shortfall>[] = [];
  const tried = new Set<SourceFile>();
  const judged: { audiences: [Audience, ...Audience[]]; names: string[]; isLocal: boolean }[] = [];
  for (const audience of all) {
    // Only the latest are compared, so that hosts which all differ cost linear time.
    const same = judged
      .slice(-8)
      .find(
        ({ audiences: [other], names, isLocal }) =>
          (other.inventory === audience.inventory ||
            (!isLocal && other.inventory.hostsKnown === audience.inventory.hostsKnown)) &&
          names.every((name) => identityOf(other, name) === identityOf(audience, name)),
      );
    if (same) {
      same.audiences.push(audience);
      continue;
    }
    const parts = { catalogue, scope, audience, homes, folder: folderOf(play.file.path) };
    const { view, found } = follow(parts);
    const audiences: [Audience, ...Audience[]] = [audience];
    const asked = audience === all.at(-1) ? [] : [...view.known.keys()];
    judged.push({
      audiences,
      names: asked.filter((name) => SPECIAL_VARIABLES.has(name) || catalogue.isSetInInventory(name)),
      isLocal: asked.some((name) => catalogue.looseSettingsOf(name).length > 0),
    });
    for (const each of found) gaps.push({ play, task, scope, audiences, ...each });
    for (const assumed of view.alternatives) {
      if (tried.has(assumed) || tried.size >= MOST_ALTERNATIVES) continue;
      // A variables file with a computed name outranks the inventory, and is there to replace its values.
      if (isInventoryVariablesPath(assumed.path) && play.varsFiles.some(({ state }) => state === 'unknown')) continue;
      tried.add(assumed);
      for (const each of follow({ ...parts, assumed }).found)
        if (each.kind === 'key' && each.container.file === assumed)
          gaps.push({ ...each, play, task, scope, audiences, assumed });
    }
  }
  return gaps;
}

function endsRun(task: Task): boolean {
  return task.module === 'meta' && /^end_/.test(textArgument(task, FREE_TEXT)?.value ?? '');
}

const gapsOfPlay = defineQuery('reads of a play that find nothing', (db, play: Play) => {
  const catalogue = db.get(variableCatalogue);
  const gaps: Gap<Shortfall>[][] = [];
  /** The names that the play checks for itself, and so expects from its operator. */
  const demanded = new Set<string>();
  const seen = new Set<unknown>();
  let reach: number = REACH.certain;
  for (const task of play.run.tasks) {
    if (task.module === 'assert' || task.module === 'fail' || endsRun(task))
      for (const { name } of [...readsInValue(task.node), ...task.conditions.flatMap(readsInCondition)])
        demanded.add(name);
    const readsAnything =
      task.module === 'template' ||
      readsInValue(task.node).length > 0 ||
      lookedUpTemplates(task.node).length > 0 ||
      task.conditions.some((each) => !seen.has(each));
    // The conditions of an import are evaluated by the tasks in it.
    if (readsAnything && !task.module.startsWith('import_')) {
      for (const condition of task.conditions) seen.add(condition);
      gaps.push(gapsAt(db, catalogue, play, task, reach).filter(({ name }) => !demanded.has(name)));
    }
    if (endsRun(task)) reach = REACH.doubtful;
  }
  const chosen = new Set(readsInValue(play.hosts).map(({ name }) => name));
  return gaps.flat().filter(({ name }) => !chosen.has(name));
});

const allGaps = defineQuery('reads that find nothing', (db) =>
  db.get(ownPlays).flatMap((play) => db.get(gapsOfPlay, play)),
);

/** By name, the reads that a play comes to for a host that has no such variable. Alone, that is no fault. */
export const unsetReads = defineQuery('reads of unset variables', (db) =>
  groupBy(
    db.get(allGaps).filter((gap) => gap.kind === 'variable'),
    ({ name }) => name,
  ),
);

export const missingKeys = defineQuery('reads of missing keys', (db) =>
  db.get(allGaps).filter((gap) => gap.kind === 'key'),
);

export const absentFiles = defineQuery('absent files with computed names', (db) =>
  db.get(allGaps).filter((gap) => gap.kind === 'file'),
);
