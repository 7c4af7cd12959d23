import { lastOfEach } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { childOf, folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { itemsAt, stringAt, toPlain, valueAt, type MapValue, type Value } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { actionOf, BLOCK_SECTIONS, FREE_TEXT, listed, mapsIn, textArgument } from './actions.js';
import { documentOf } from './files.js';
import { namesInLoop } from './file-uses.js';
import type { Frame, Reference, Role, RoleUse, Run, Site, Task } from './model.js';
import { findForTask, findInRole, findRole, findTaskFile, findVarsFolder, rolePart } from './search.js';

/** A site, with the files that are open there, so that one which includes itself is entered once. */
interface Inside extends Site {
  readonly files: readonly SourceFile[];
}

type OpenedAs = NonNullable<ReturnType<Run['files']['get']>>;

const ROLE_KEYWORDS = /^(role|name|when|tags|vars|become.*|delegate_to|environment|run_once)$/;

/** Adds the `when` and `vars` of a block, task or role entry. The variables of a dynamic include are parameters. */
function within(around: Inside, node: Value, level: 'entryVars' | 'vars' | 'parameters'): Inside {
  if (node.kind === 'map' && !node.entries.has('when') && !node.entries.has('vars')) return around;
  return {
    ...around,
    conditions: [...around.conditions, ...listed(valueAt(node, 'when'))],
    [level]: [...around[level], ...mapsIn(listed(valueAt(node, 'vars')))],
  };
}

function entering(around: Inside, frame: Frame): Inside {
  return { ...around, enclosing: [...around.enclosing, frame] };
}

/** Follows one play through its blocks, includes and roles. */
export class TaskWalk implements Run {
  readonly tasks: Task[] = [];
  readonly roleUses: RoleUse[] = [];
  readonly references: Reference[] = [];
  readonly includes: Run['includes'][number][] = [];
  readonly cycles: Run['cycles'][number][] = [];
  readonly files = new Map<SourceFile, OpenedAs>();
  limitReached: string | undefined;
  private readonly db: Db;
  private readonly playbook: SourceFile;
  private readonly handlerFiles = new Map<SourceFile, Inside>();
  private readonly rolesRun = new Set<string>();
  private readonly mostSteps: number;
  /** The tasks of a file share one. */
  private latestSearch: { roles: Site['roles']; file: SourceFile; path: readonly string[] } | undefined;
  private steps = 0;

  constructor(db: Db, play: MapValue, mostSteps: number) {
    this.mostSteps = mostSteps;
    this.db = db;
    this.playbook = play.file;
    const empty = { conditions: [], enclosing: [], roles: [], entryVars: [], vars: [], parameters: [], files: [] };
    for (const section of ['pre_tasks', 'roles', 'tasks', 'post_tasks', 'handlers'] as const) {
      const top = { ...empty, role: undefined, section };
      if (section === 'handlers') for (const [file, inside] of this.handlerFiles) this.taskFile(file, inside);
      if (section === 'roles') for (const entry of itemsAt(play, section)) this.roleEntry(entry, 'roles', top);
      else this.list(valueAt(play, section), top);
    }
  }

  get isOutOfSteps(): boolean {
    return this.steps > this.mostSteps;
  }

  private follow(reference: Reference<SourceFile>, task: Task): SourceFile[] {
    this.references.push(reference);
    this.includes.push({ reference, task });
    return reference.state === 'found' ? [reference.target] : [];
  }

  private list(list: Value | undefined, around: Inside): void {
    for (const node of mapsIn(itemsAt(list))) {
      if (!this.mayGoOn()) return;
      if (!node.entries.has('block')) this.task(node, around);
      else
        for (const kind of BLOCK_SECTIONS)
          this.list(valueAt(node, kind), entering(within(around, node, 'vars'), { kind, node }));
    }
  }

  private task(node: MapValue, around: Inside): void {
    const action = actionOf(node);
    const kind = /^include(_tasks|_role)?$/.test(action.module) ? 'include' : 'import';
    const site = within(around, node, kind === 'include' ? 'parameters' : 'vars');
    const searchPath = this.searchPathIn(site, node.file);
    // Field by field, which is many times quicker than spreading two objects.
    const { section, enclosing, role, roles, conditions, entryVars, vars, parameters } = site;
    const { module, fullName, args } = action;
    const index = this.tasks.length;
    const task = {
      section,
      enclosing,
      role,
      roles,
      conditions,
      entryVars,
      vars,
      parameters,
      module,
      fullName,
      args,
      node,
      searchPath,
      index,
    };
    this.tasks.push(task);
    if (!/^(?:include|import)/.test(action.module)) return;

    const namesIn = (...keys: string[]): Value[] => {
      const name = textArgument(action, ...keys);
      return name ? namesInLoop(node, name) : [node];
    };
    const inside = (): Inside => entering(site, { kind, node });
    if (/^(include|import)_role$/.test(action.module)) {
      for (const name of namesIn('name', 'role')) this.role(name, kind, inside(), task);
    } else if (/^(include|(include|import)_tasks)$/.test(action.module)) {
      for (const name of namesIn(FREE_TEXT, 'file'))
        for (const file of this.follow(findTaskFile(this.db, task, name), task)) this.taskFile(file, inside());
    } else if (action.module === 'include_vars') {
      const folder = textArgument(action, 'dir');
      const references = folder
        ? findVarsFolder(this.db, task, folder)
        : namesIn(FREE_TEXT, 'file').map((name) => findForTask(this.db, task, 'include_vars', name));
      for (const reference of references) this.opening(this.follow(reference, task), 'variables');
    }
  }

  private searchPathIn({ roles }: Inside, file: SourceFile): readonly string[] {
    if (this.latestSearch?.roles === roles && this.latestSearch.file === file) return this.latestSearch.path;
    // Some releases also look in the role that holds a task file which was included by its path.
    const holder = /^(.*roles\/[^/]+)\/tasks\//.exec(file.path)?.slice(1) ?? [];
    const ofRoles = roles.map(({ role }) => role.path).reverse();
    const path = [...new Set([...ofRoles, folderOf(file.path), folderOf(this.playbook.path), ...holder])];
    this.latestSearch = { roles, file, path };
    return path;
  }

  private roleEntry(entry: Value, via: RoleUse['via'], around: Inside): void {
    const inline =
      entry.kind === 'map'
        ? [{ ...entry, entries: new Map([...entry.entries].filter(([key]) => !ROLE_KEYWORDS.test(key))) }]
        : [];
    const site = { ...within(around, entry, 'entryVars'), parameters: [...around.parameters, ...inline] };
    const name = stringAt(entry, 'role') ?? stringAt(entry, 'name') ?? entry;
    this.role(name, via, entering(site, { kind: 'role', node: entry }));
  }

  private role(name: Value, via: RoleUse['via'], site: Inside, caller?: Task): void {
    if (!this.mayGoOn()) return;
    const reference = findRole(this.db, name, this.playbook, site.role);
    this.references.push(reference);
    const role = reference.state === 'found' ? reference.target : undefined;
    const said = caller?.args.get('public');
    const isPublic = said ? toPlain(said) !== false : via !== 'include';
    const isLate = site.enclosing.some(({ kind }) => kind === 'include');
    const ownStart = isPublic ? (isLate ? this.tasks.length : 0) : Infinity;
    const publicFrom = via === 'dependency' ? (site.roles.at(-1)?.publicFrom ?? 0) : ownStart;
    const use = { name, reference, via, site, publicFrom };
    if (!role) {
      this.roleUses.push({ ...use, role });
      return;
    }

    const filesOf = (part: string): SourceFile[] => {
      const from = caller && textArgument(caller, `${part}_from`);
      if (!from || from.value === 'main') return this.db.get(rolePart, childOf(role.path, `${part}/main`));
      return namesInLoop(caller.node, from).flatMap((each) =>
        this.follow(findInRole(this.db, role, part, each), caller),
      );
    };
    const variablesOf = (part: 'defaults' | 'vars'): readonly MapValue[] => {
      const files = this.opening(filesOf(part), 'variables');
      return caller?.args.has(`${part}_from`) ? mapsIn(files.map(documentOf)) : role[part];
    };
    this.opening(this.db.get(rolePart, childOf(role.path, 'meta/argument_specs')), 'argument specs');
    const loaded = { path: role.path, defaults: variablesOf('defaults'), vars: variablesOf('vars') };
    const dependencies: Role[] = [];
    const inside = { ...site, role: loaded, roles: [...site.roles, { role: loaded, dependencies, publicFrom }] };
    const before = this.roleUses.length;
    for (const meta of this.opening(filesOf('meta'), 'meta'))
      this.file(meta, inside, (document, next) => {
        for (const entry of itemsAt(document, 'dependencies')) this.roleEntry(entry, 'dependency', next);
      });
    const depended = this.roleUses
      .slice(before)
      .flatMap((each) => (each.via === 'dependency' ? (each.role ?? []) : []));
    dependencies.push(...lastOfEach(depended, ({ path }) => path));
    this.roleUses.push({ ...use, role: loaded });
    for (const file of filesOf('handlers'))
      if (!this.handlerFiles.has(file)) this.handlerFiles.set(file, { ...inside, section: 'handlers' });
    if (caller || !this.hasRun(role, site)) for (const file of filesOf('tasks')) this.taskFile(file, inside);
  }

  /** Ansible runs a listed role or a dependency once in a play, unless it has parameters or allows duplicates. */
  private hasRun({ path }: Role, { enclosing, conditions }: Inside): boolean {
    const entry = enclosing.at(-1)?.node;
    const [meta] = this.db.get(rolePart, childOf(path, 'meta/main'));
    if ((entry?.kind === 'map' && entry.entries.size > 1) || valueAt(documentOf(meta), 'allow_duplicates'))
      return false;
    if (this.rolesRun.has(path)) return true;
    if (conditions.length === 0) this.rolesRun.add(path);
    return false;
  }

  private opening(files: SourceFile[], kind: OpenedAs): SourceFile[] {
    for (const file of files) if (!this.files.has(file)) this.files.set(file, kind);
    return files;
  }

  private taskFile(file: SourceFile, around: Inside): void {
    this.opening([file], around.section === 'handlers' ? 'handlers' : 'tasks');
    this.file(file, around, (document, next) => this.list(document, next));
  }

  private file(file: SourceFile, around: Inside, read: (document: Value | undefined, next: Inside) => void): void {
    if (around.files.includes(file)) this.noteCycle(file, around);
    else if (around.files.length >= LIMITS.includeDepth) this.limitReached ??= `${LIMITS.includeDepth} nested includes`;
    else read(documentOf(file), { ...around, files: [...around.files, file] });
  }

  /** An include may call itself until a condition ends it. */
  private noteCycle(file: SourceFile, { enclosing }: Inside): void {
    const steps = enclosing.slice(enclosing.findIndex(({ node }) => node.file === file));
    const at = enclosing.at(-1)?.node;
    if (at && steps.every(({ kind }) => kind !== 'include')) this.cycles.push({ at, file });
  }

  private mayGoOn(): boolean {
    if (++this.steps <= this.mostSteps) return true;
    this.limitReached ??=
      this.mostSteps < LIMITS.tasksInPlay
        ? `${LIMITS.tasksInPlaybook.toLocaleString('en')} tasks in a playbook`
        : `${LIMITS.tasksInPlay.toLocaleString('en')} tasks in a play`;
    return false;
  }
}
