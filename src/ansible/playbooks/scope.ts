import { groupBy, lazy, memoize, memoizeByText, lastOfEach } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { stringAt, valueAt, type MapValue, type Value } from '../../core/value.js';
import { unknownAt } from '../../formats/jinja/index.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Definition, Host, Inventory, Layer } from '../inventory.js';
import { detailsOf } from '../resolved.js';
import { isSetByAnsible, SPECIAL_VARIABLES } from '../templating/special-variables.js';
import { FREE_TEXT, listed, loopOf, mapsIn, textArgument } from './actions.js';
import { assignmentsOfNode } from './assignments.js';
import { doubtsIn, type Doubt } from './doubts.js';
import { documentOf } from './files.js';
import type { Play, Reference, Site, Task } from './model.js';
import { findForTask } from './search.js';

/** Ansible's precedence, weakest first. Facts would come after the inventory, but no file shows them. */
const LEVELS = [
  ...['default', 'role-defaults', 'inline-group', 'group-vars', 'inline-host', 'host-vars'],
  ...['play-vars', 'prompt', 'vars-files', 'role-vars', 'role-entry', 'task-vars', 'include-vars', 'set-fact'],
  ...['parameters', 'extra-vars', 'loop', 'magic'],
] as const satisfies readonly (Layer | (string & {}))[];

export type Level = (typeof LEVELS)[number];

/** One place that gives a variable a value. What only the run can know is an unknown value. */
export interface Binding extends Pick<Definition, 'name' | 'at' | 'value'> {
  readonly layer: Level;
}

/** A variable for one host at one task. With a `doubt`, it is surely set, but maybe to another value. */
export type Answer =
  | { readonly state: 'defined'; readonly winner: Binding; readonly beaten: readonly Binding[]; readonly doubt?: Doubt }
  | { readonly state: 'undefined' }
  | { readonly state: 'unknown'; readonly doubt: Doubt };

/** A binding of the whole play, which tasks see from the one with the index `from`. */
interface Timed extends Binding {
  readonly from: number;
}

const rank = ({ layer }: Binding): number => LEVELS.indexOf(layer);

function bindingsIn(maps: readonly MapValue[], layer: Level, from = 0): Timed[] {
  const bindings: Timed[] = [];
  for (const { entries } of maps)
    entries.forEach(({ key, value }, name) => bindings.push({ name, at: key, value, layer, from }));
  return bindings;
}

function unseen(name: string, at: Span, layer: Level, from = 0): Timed {
  return { name, at, value: unknownAt(at), layer, from };
}

function setBy(db: Db, task: Task): Timed[] {
  const from = task.index + 1;
  const facts = assignmentsOfNode(task.node)
    .filter(({ kind }) => kind === 'result' || (kind === 'set' && task.module !== 'add_host'))
    .map(({ name, at }) => unseen(name, at, 'set-fact', from));
  const name = task.module === 'include_vars' && !task.args.has('name') && textArgument(task, FREE_TEXT, 'file');
  const file = name && findForTask(db, task, 'include_vars', name);
  const loaded = file && file.state === 'found' ? mapsIn([documentOf(file.target)]) : [];
  return [...bindingsIn(loaded, 'include-vars', from), ...facts];
}

function playLevels({ node, vars }: Play): (readonly [Level, MapValue[]])[] {
  const inline = mapsIn(listed(valueAt(node, 'vars')));
  return [
    ['play-vars', inline],
    ['vars-files', vars.slice(inline.length)],
  ];
}

const mappingsOfRoles = memoize((roles: Site['roles']) => {
  const visible = [...roles.flatMap(({ dependencies }) => dependencies), ...roles.map(({ role }) => role)];
  return { defaults: visible.flatMap((role) => role.defaults), vars: visible.flatMap((role) => role.vars) };
});

function siteLevels({ roles, entryVars, vars, parameters }: Site): (readonly [Level, readonly MapValue[]])[] {
  const { defaults, vars: roleVars } = mappingsOfRoles(roles);
  return [
    ['role-defaults', defaults],
    ['role-vars', roleVars],
    ['role-entry', entryVars],
    ['task-vars', vars],
    ['parameters', parameters],
  ];
}

/** The mappings that beat the inventory for a role that is used at `site`, weakest first. */
export function variablesGivenAt(play: Play, site: Site): MapValue[] {
  return [...playLevels(play), ...siteLevels(site)].flatMap(([level, maps]) => (level === 'role-defaults' ? [] : maps));
}

/** Indexed once for a play, so that a look-up costs the same however many roles and tasks there are. */
const playBindings = defineQuery('variables of a play', (db, play: Play) => {
  const { roleUses, tasks } = play.run;
  // Only an include can load other files of a role than its last use does.
  const distinct = lastOfEach(roleUses, (use) =>
    use.via === 'roles' || use.via === 'dependency' ? `${use.publicFrom} ${use.role?.path ?? ''}` : use,
  );
  const exported = distinct.flatMap(({ role, publicFrom }) =>
    role && publicFrom < Infinity
      ? [...bindingsIn(role.defaults, 'role-defaults', publicFrom), ...bindingsIn(role.vars, 'role-vars', publicFrom)]
      : [],
  );
  const own = [
    ...playLevels(play).flatMap(([level, maps]) => bindingsIn(maps, level)),
    ...assignmentsOfNode(play.node).flatMap(({ name, at, kind }) => (kind === 'prompt' ? unseen(name, at, kind) : [])),
    ...tasks.flatMap((task) => setBy(db, task)),
  ];
  return { exported: groupBy(exported, ({ name }) => name), own: groupBy(own, ({ name }) => name) };
});

/** The first thing in a play that may define any name at all. */
export const gapOfPlay = defineQuery(
  'what a play does not show',
  (_, { varsFiles, run, hosts }: Play): Doubt | undefined => {
    const isOpaque = (file: SourceFile): boolean => !/^(map|null)$/.test(documentOf(file)?.kind ?? 'broken');
    const hides = (each: Reference): boolean =>
      each.state !== 'found' || (each.kind.includes('vars') && 'text' in each.target && isOpaque(each.target));
    const at =
      [...varsFiles, ...run.references].find(hides)?.at ?? (run.limitReached === undefined ? undefined : hosts);
    return at && { reason: 'unfollowed', at };
  },
);

const loopVariablesOf = memoize((node: MapValue): Binding[] => {
  const loop = loopOf(node);
  if (!loop) return [];
  const [item, index] = ['loop_var', 'index_var'].map((key) => stringAt(node, 'loop_control', key));
  return [
    unseen(item?.value ?? 'item', item ?? loop.value, 'loop'),
    ...(index ? [unseen(index.value, index, 'loop')] : []),
  ];
});

/** The variables of an inventory's hosts at one task of a play. */
export class Scope {
  /** Why the files may not have the last word on a name, for any host. */
  readonly doubtAbout: (name: string) => Doubt | undefined;
  /** What the play gives a name, weakest first. */
  private readonly fromPlay: (name: string) => readonly Binding[];
  private readonly gap: () => Doubt | undefined;
  private readonly inventory: Inventory;
  private readonly task: Task;

  constructor(db: Db, inventory: Inventory, play: Play, task: Task) {
    this.inventory = inventory;
    this.task = task;
    this.doubtAbout = db.get(doubtsIn, inventory)(folderOf(play.file.path));
    this.gap = lazy(() => db.get(gapOfPlay, play));
    const { exported, own } = db.get(playBindings, play);
    const { privateRoleVariables } = detailsOf(inventory).ingredients.settings;
    const levels = lazy(() => siteLevels(task).filter((level) => level[1].length > 0));
    const loops = lazy(() => mapsIn([...task.enclosing.map(({ node }) => node), task.node]).flatMap(loopVariablesOf));
    const isSeen = ({ from }: Timed): boolean => from <= task.index;
    this.fromPlay = memoizeByText((name) => {
      const all: Binding[] = (privateRoleVariables ? undefined : exported.get(name)?.filter(isSeen)) ?? [];
      for (const each of own.get(name) ?? []) if (isSeen(each)) all.push(each);
      for (const [layer, maps] of levels())
        for (const { entries } of maps) {
          const entry = entries.get(name);
          if (entry) all.push({ name, at: entry.key, value: entry.value, layer });
        }
      for (const each of loops()) if (each.name === name) all.push(each);
      if (all.length < 2) return all;
      all.sort((left, right) => rank(left) - rank(right));
      // A public role's own tasks meet its variables twice.
      return [...groupBy(all.reverse(), ({ at }) => at).values()].map(([strongest]) => strongest).reverse();
    });
  }

  /** What wins over, or loses to, the inventory's best. Hosts that share the one share the other. */
  winner(name: string, fromInventory: Definition | undefined): Binding | undefined {
    const best = this.fromPlay(name).at(-1);
    return best && (!fromInventory || rank(best) > rank(fromInventory)) ? best : fromInventory;
  }

  lookUp(host: Host, name: string): Answer {
    const { inventory } = this;
    const [best, ...weaker] = inventory.definitions(host, name);
    const merged = best && inventory.variable(host, name);
    const winner = this.magic(host, name) ?? this.winner(name, merged);
    const hidden: Doubt | undefined =
      !inventory.hostsKnown || inventory.hasHiddenVariables(host)
        ? { reason: 'inventory', at: inventory.at }
        : undefined;
    if (!winner) {
      const fact: Doubt | undefined = isSetByAnsible(name) ? { reason: 'fact', at: host.at } : undefined;
      const doubt = fact ?? this.doubtAbout(name) ?? hidden ?? this.gap();
      return doubt ? { state: 'unknown', doubt } : { state: 'undefined' };
    }
    const beaten = [...(merged ? [merged] : []), ...weaker, ...this.fromPlay(name).toReversed()]
      .filter((each) => each !== winner)
      .sort((left, right) => rank(right) - rank(left));
    if (rank(winner) >= LEVELS.indexOf('extra-vars')) return { state: 'defined', winner, beaten };
    const mayBeHidden = rank(winner) < LEVELS.indexOf('play-vars');
    return { state: 'defined', winner, beaten, doubt: this.doubtAbout(name) ?? (mayBeHidden ? hidden : undefined) };
  }

  private magic(host: Host, name: string): Binding | undefined {
    const at = this.task.node;
    const value: Value | undefined =
      name === 'hostvars' ? unknownAt(at) : SPECIAL_VARIABLES.get(name)?.value(this.inventory, host);
    return value && { name, at, value, layer: 'magic' };
  }
}
