import { groupBy } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { stringAt, valueAt, type MapValue, type Value } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { listed, mapsIn } from './actions.js';
import { documentOf, findFile } from './files.js';
import type { Play, PlayRead, Role, Task, VariableRead } from './model.js';
import { readsInCondition, readsInTemplate, readsInValue } from './reads.js';
import type { Roles } from './roles.js';
import { TaskWalk, withoutKnownFolder } from './task-walk.js';
import { findTemplate, templateSources } from './template-sources.js';

function inPlay(read: VariableRead, conditional: boolean, guarded = false): PlayRead {
  const { name, testedForTruth, throughHostvars } = read;
  return {
    ...{ name, testedForTruth, throughHostvars, conditional, optional: read.optional || guarded },
    get at() {
      return read.at;
    },
  };
}

export class LazyPlay implements Play {
  readonly file: SourceFile;
  readonly node: MapValue;
  readonly hosts: Value;
  private readonly db: Db;
  private readonly finder: Roles;
  private foundFiles: (SourceFile | undefined)[] | undefined;
  private readVars: readonly MapValue[] | undefined;
  private walked: TaskWalk | undefined;
  private readsByName: Play['reads'] | undefined;

  constructor(db: Db, finder: Roles, node: MapValue, hosts: Value) {
    this.db = db;
    this.finder = finder;
    this.file = node.file;
    this.node = node;
    this.hosts = hosts;
  }

  /** For each entry of `vars_files`, its first alternative, if that exists. */
  get varsFiles(): (SourceFile | undefined)[] {
    const find = (name: Value): SourceFile | undefined =>
      findFile(this.db, [folderOf(this.file.path)], 'vars', withoutKnownFolder(stringAt(name)?.value ?? ''));
    return (this.foundFiles ??= listed(valueAt(this.node, 'vars_files')).map((entry) => listed(entry).map(find)[0]));
  }

  get vars(): readonly MapValue[] {
    return (this.readVars ??= mapsIn([...listed(valueAt(this.node, 'vars')), ...this.varsFiles.map(documentOf)]));
  }

  get varsKnown(): boolean {
    return this.varsFiles.every((file) => documentOf(file)?.kind === 'map');
  }

  get roles(): readonly Role[] {
    return [...this.walk().roles];
  }

  get tasks(): readonly Task[] {
    return this.walk().tasks;
  }

  get limitReached(): string | undefined {
    return this.walk().limitReached;
  }

  get reads(): Play['reads'] {
    if (this.readsByName) return this.readsByName;
    const variables = [...this.vars, ...this.roles.flatMap((role) => [...role.defaults, ...role.vars])];
    const keywords = [...this.node.entries].filter(([key]) => !/tasks$|^(handlers|vars|hosts)$/.test(key));
    const reads = [
      ...this.tasks.flatMap((task) => this.readsOfTask(task)),
      ...[...variables, ...keywords.map(([, entry]) => entry.value)]
        .flatMap(readsInValue)
        .map((read) => inPlay(read, true)),
    ];
    return (this.readsByName = groupBy(reads, (read) => read.name));
  }

  private readsOfTask(task: Task): PlayRead[] {
    const inConditions = task.conditions.flatMap(readsInCondition);
    const guarded = new Set(inConditions.filter((read) => read.optional).map((read) => read.name));
    const first = task.conditions[0];
    const templates = templateSources(task).flatMap((name) => findTemplate(this.db, task, name.value) ?? []);
    const body = { ...task.node, entries: new Map([...task.node.entries].filter(([key]) => key !== 'when')) };
    const inBody = [...readsInValue(body), ...templates.flatMap(readsInTemplate)];
    const always = new Set(first ? readsInCondition(first).map((read) => read.name) : []);
    return [
      ...inConditions.map((read) => inPlay(read, !always.has(read.name), guarded.has(read.name))),
      ...inBody.map((read) => inPlay(read, first !== undefined, guarded.has(read.name))),
      ...task.vars.flatMap(readsInValue).map((read) => inPlay(read, true)),
    ];
  }

  private walk(): TaskWalk {
    return (this.walked ??= new TaskWalk(this.db, this.finder, this.node));
  }
}
