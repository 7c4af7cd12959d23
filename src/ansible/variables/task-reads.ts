import { memoize } from '../../core/collections.js';
import { listValue, mapValue, stringValue } from '../../core/make-value.js';
import type { SourceFile } from '../../core/source-file.js';
import { isEmpty, itemsAt, stringAt, valueAt, type MapValue, type Value } from '../../core/value.js';
import { hasTemplate, parseTemplateFile, unknownAt } from '../../formats/jinja/index.js';
import type { Db } from '../../workspace/query.js';
import { listed, loopOf, mapsIn, textArgument } from '../playbooks/actions.js';
import { fileUsesOf } from '../playbooks/file-uses.js';
import { templateSources, type Task } from '../playbooks/index.js';
import type { Reference } from '../playbooks/model.js';
import { readsInCondition } from '../playbooks/reads.js';
import { findForTask, findForTemplate, withoutKnownFolder } from '../playbooks/search.js';
import { whitespaceOf } from '../rendering/task-control.js';
import { evaluated } from './host-view.js';
import { atLeast, binding, REACH, type Path } from './reach.js';
import type { TemplateWalk } from './template-walk.js';

const MOST_ROUNDS = 40;
/** Keywords whose templates are evaluated elsewhere, or only warn. */
const NOT_EVALUATED = /^(?:name|when|loop|with_\w+|loop_control|vars|register|tags|notify|listen|apply)$/;
const LATER_CONDITIONS = /^(?:changed_when|failed_when|until)$/;

const parsed = memoize(parseTemplateFile);
const namesIn = memoize((condition: Value) => readsInCondition(condition).map(({ name }) => name));

/** The names that a loop binds, its item first. */
function loopNames(node: MapValue): [string, ...string[]] {
  const [item = 'item', index] = ['loop_var', 'index_var'].map((key) => stringAt(node, 'loop_control', key)?.value);
  return index === undefined ? [item] : [item, index];
}

const isLoop = memoize((node: MapValue) => loopOf(node) !== undefined);
const isOptional = memoize(
  (node: Value) =>
    !isEmpty(valueAt(node, 'ignore_errors')) ||
    itemsAt(node, 'rescue').length > 0 ||
    listed(valueAt(node, 'tags')).some((tag) => tag.kind === 'string' && /\bnever\b/.test(tag.value)),
);

/** Those that `lookup('template', ...)` renders whenever the task runs. */
export const lookedUpTemplates = memoize((node: MapValue) =>
  fileUsesOf(node).flatMap(({ kind, by, need, name }) =>
    kind === 'template' && by === 'lookup' && need === 'always' ? name : [],
  ),
);

function templatesOf(task: Task): readonly Value[] {
  const sources = whitespaceOf(task) ? templateSources(task) : [];
  return sources.length > 0 ? sources : lookedUpTemplates(task.node);
}

/** All that a walk takes from a task's place in its play. The rest follows from its node. */
export interface Situation extends Pick<Task, 'conditions' | 'searchPath'> {
  readonly reach: number;
  readonly loops: readonly MapValue[];
}

export function situationOf(task: Task, reach: number): Situation {
  const { conditions, searchPath, section } = task;
  const nodes = [...task.enclosing.map(({ node }) => node), task.node];
  const own = nodes.some(isOptional) ? REACH.doubtful : section === 'handlers' ? REACH.likely : REACH.certain;
  return { conditions, searchPath, reach: Math.max(reach, own), loops: mapsIn(nodes).filter(isLoop) };
}

/** A look for a file, which can be made again for another play. */
export interface Search {
  readonly find: (searchPath: Task['searchPath']) => Reference<SourceFile>;
  readonly result: Reference<SourceFile>;
}

// Made out here, so that a search which is kept does not keep its walk's inventory.
function ofTask(db: Db, kind: Parameters<typeof findForTask>[2], name: Value): Search['find'] {
  return (searchPath) => findForTask(db, { searchPath }, kind, name);
}

function includedIn(db: Db, top: SourceFile, name: Value): Search['find'] {
  return (searchPath) => findForTemplate(db, searchPath, top, name);
}

/** Takes one task through its conditions, loops, arguments and templates. */
export class TaskReads {
  readonly searches: Search[] = [];
  private readonly db: Db;
  private readonly task: Task;
  private readonly walk: TemplateWalk;
  private rounds = 0;

  constructor(db: Db, task: Task, walk: TemplateWalk) {
    this.db = db;
    this.task = task;
    this.walk = walk;
  }

  read({ reach, loops }: Situation): void {
    const { task, walk } = this;
    const bound = loops.flatMap(loopNames);
    const usesItem = (condition: Value): boolean => namesIn(condition).some((name) => bound.includes(name));
    // With a loop, even a condition that does not use the item is evaluated only if there is one.
    const first = task.conditions.findIndex(
      (condition) =>
        usesItem(condition) || (loops.includes(task.node) && listed(valueAt(task.node, 'when')).includes(condition)),
    );
    const later = first < 0 ? [] : task.conditions.slice(first);
    let path: Path | undefined = { reach, guards: '', locals: new Map() };
    for (const condition of first < 0 ? task.conditions : task.conditions.slice(0, first))
      path &&= walk.condition(condition, path);
    // An undefined loop does not fail a task that is skipped.
    let toLoop = path;
    for (const condition of later)
      toLoop &&= usesItem(condition)
        ? { ...toLoop, guards: `${toLoop.guards} ${stringAt(condition)?.value ?? ''}` }
        : walk.condition(condition, toLoop, 'asked');
    if (path) this.loop(loops, later, path, toLoop);
  }

  private loop(
    [node, ...inner]: readonly MapValue[],
    conditions: readonly Value[],
    path: Path,
    toLoop: Path | undefined,
  ): void {
    const loop = node && loopOf(node);
    this.walk.startRound(path);
    if (!loop) {
      this.rounds += 1;
      let inside: Path | undefined = path;
      for (const condition of conditions) inside &&= this.walk.condition(condition, inside);
      if (inside) this.body(inside);
      return;
    }
    const own = node === this.task.node && toLoop ? { ...toLoop, locals: path.locals } : undefined;
    // `first_found` passes over names that are undefined.
    if (own && !JSON.stringify([loop.keyword, stringAt(loop.value)?.value]).includes('first_found'))
      this.walk.value(loop.value, own);
    const items = this.itemsOf(loop.keyword, loop.value, path, own);
    const unknown = unknownAt(loop.value);
    const [name, ...others] = loopNames(node);
    const entered = items
      ? path
      : { ...atLeast(path, REACH.doubtful), guards: `${path.guards} ${stringAt(loop.value)?.value ?? ''}` };
    for (const item of items ?? [unknown]) {
      if (this.rounds >= MOST_ROUNDS) return;
      const round = binding(entered, [[name, item], ...others.map((other) => [other, unknown] as const)]);
      this.loop(inner, conditions, round, toLoop);
    }
  }

  private itemsOf(keyword: string, written: Value, path: Path, own: Path | undefined): readonly Value[] | undefined {
    const resolve = (value: Value): Value => evaluated(value, this.walk.variables(path));
    const value = written.kind === 'list' ? listValue(written, written.items.map(resolve)) : resolve(written);
    if (keyword === 'with_dict' && value.kind === 'map')
      return [...value.entries.values()].map(({ key, value: item }) =>
        mapValue(key, [
          [stringValue(key, 'key'), key],
          [stringValue(key, 'value'), item],
        ]),
      );
    if (value.kind !== 'list') return undefined;
    if (keyword === 'with_subelements') return this.subelements(written, value.items, own);
    if (keyword === 'with_items') return value.items.flatMap((item) => (item.kind === 'list' ? item.items : item));
    return keyword === 'loop' || keyword === 'with_list' ? value.items : undefined;
  }

  private subelements(
    written: Value,
    [list, key, flags]: readonly Value[],
    own: Path | undefined,
  ): Value[] | undefined {
    if (list?.kind !== 'list' || key?.kind !== 'string') return undefined;
    const holder = `an item of ${stringAt(itemsAt(written)[0])?.value.replace(/^\{\{\s*|\s*\}\}$/g, '') ?? 'the list'}`;
    return list.items.flatMap((item): Value[] => {
      const children = valueAt(item, ...key.value.split('.'));
      if (!children && item.kind === 'map' && !flags && own && !item.entries.has('skipped'))
        this.walk.found.push({ kind: 'key', name: key.value, at: key, reach: own.reach, holder, container: item });
      if (children?.kind === 'unknown') return [children];
      return itemsAt(children).map((child) => listValue(child, [item, child]));
    });
  }

  private body(path: Path): void {
    const { task, walk } = this;
    // These say what the operator must give, or are only reached when something is wrong.
    if (task.module === 'assert' || task.module === 'fail') return;
    for (const [key, { value }] of task.node.entries) {
      if (LATER_CONDITIONS.test(key)) {
        let next: Path | undefined = atLeast(path, REACH.likely);
        for (const condition of listed(value)) next &&= walk.condition(condition, next);
      } else if (
        !NOT_EVALUATED.test(key) &&
        !task.args.has('apply') &&
        !(task.module === 'debug' && task.args.has('var'))
      )
        walk.value(value, task.args.has('verbosity') ? atLeast(path, REACH.doubtful) : path);
    }
    if (path.reach < REACH.doubtful) this.computedFile(path);
    for (const source of templatesOf(task)) {
      const name = evaluated(source, walk.variables(path));
      const top =
        name.kind === 'string' ? this.search(ofTask(this.db, 'template', stringValue(source, name.value))) : undefined;
      if (top?.state === 'found')
        walk.file(parsed(top.target), path, (included) => {
          const reference = this.search(includedIn(this.db, top.target, stringValue(source, included)));
          return reference.state === 'found' ? parsed(reference.target) : undefined;
        });
    }
  }

  private search(find: Search['find']): Reference<SourceFile> {
    const result = find(this.task.searchPath);
    this.searches.push({ find, result });
    return result;
  }

  private computedFile(path: Path): void {
    const { task, walk } = this;
    const written = textArgument(task, 'src');
    // A name that a literal loop fills in is judged without hosts.
    const use = fileUsesOf(task.node).find(({ name }) => name === written);
    if (!use || !hasTemplate(withoutKnownFolder(use.name.value))) return;
    const name = evaluated(use.name, walk.variables(path));
    const reference =
      name.kind === 'string' && this.search(ofTask(this.db, use.kind, stringValue(use.name, name.value)));
    if (reference && reference.state === 'missing') walk.found.push({ kind: 'file', name: reference.name, reference });
  }
}
