import { LIMITS } from '../../core/limits.js';
import { childOf, folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { itemsAt, stringAt, valueAt, type MapValue, type Value } from '../../core/value.js';
import { hasTemplate } from '../../formats/jinja/index.js';
import type { Db } from '../../workspace/query.js';
import { actionOf, BLOCK_SECTIONS, FREE_TEXT, listed, loopOf, mapsIn, textArgument } from './actions.js';
import { documentOf, findFile, roleFiles } from './files.js';
import type { Role, Task } from './model.js';
import type { Roles } from './roles.js';

/** What a task inherits from all that encloses it. */
interface Surroundings extends Pick<Task, 'role' | 'conditions' | 'vars' | 'enclosingLoops'> {
  readonly parameters: readonly MapValue[];
  /** The files that are open, so that one which includes itself is entered once. */
  readonly files: readonly SourceFile[];
}

const ROLE_KEYWORDS = /^(role|name|when|tags|vars|become.*|delegate_to|environment|run_once)$/;

/** A name that may start with a folder that Ansible knows, as a path from the search path. */
export function withoutKnownFolder(name: string): string {
  return name.replace(/^\{\{ *(playbook_dir|role_path) *\}\}\//, '');
}

/** Follows one play through its blocks, includes and roles. */
export class TaskWalk {
  readonly tasks: Task[] = [];
  readonly roles = new Set<Role>();
  limitReached: string | undefined;
  private readonly db: Db;
  private readonly finder: Roles;
  private readonly folder: string;
  private steps = 0;

  constructor(db: Db, finder: Roles, play: MapValue) {
    this.db = db;
    this.finder = finder;
    this.folder = folderOf(play.file.path);
    const top = { role: undefined, conditions: [], vars: [], enclosingLoops: [], parameters: [], files: [] };
    this.list(valueAt(play, 'pre_tasks'), top);
    for (const entry of itemsAt(play, 'roles')) this.roleEntry(entry, top);
    for (const section of ['tasks', 'post_tasks', 'handlers']) this.list(valueAt(play, section), top);
  }

  private list(list: Value | undefined, around: Surroundings): void {
    for (const node of mapsIn(itemsAt(list))) if (this.mayGoOn()) this.node(node, around);
  }

  private node(node: MapValue, around: Surroundings): void {
    const conditions = [...around.conditions, ...listed(valueAt(node, 'when'))];
    const own = mapsIn([valueAt(node, 'vars')]);
    const vars = [...around.vars, ...own];
    if (node.entries.has('block')) {
      for (const section of BLOCK_SECTIONS) this.list(valueAt(node, section), { ...around, conditions, vars });
      return;
    }
    const action = actionOf(node);
    const { role, enclosingLoops, parameters } = around;
    const searchPath = [...new Set([...(role ? [role.path] : []), folderOf(node.file.path), this.folder])];
    this.tasks.push({ ...action, node, role, conditions, vars: [...vars, ...parameters], enclosingLoops, searchPath });

    const inside = {
      ...around,
      conditions,
      parameters: [...parameters, ...own],
      enclosingLoops: loopOf(node) ? [...enclosingLoops, node] : enclosingLoops,
    };
    if (/^(include|import)_role$/.test(action.module)) {
      const from = textArgument(action, 'tasks_from')?.value;
      this.role(textArgument(action, 'name', 'role')?.value, inside, from);
    } else if (/^(include|(include|import)_tasks)$/.test(action.module)) {
      const name = withoutKnownFolder(textArgument(action, FREE_TEXT, 'file')?.value ?? '');
      const file = findFile(this.db, [folderOf(node.file.path), ...searchPath], 'tasks', name);
      if (file) this.file(file, inside, (document, next) => this.list(document, next));
    }
  }

  private roleEntry(entry: Value, around: Surroundings): void {
    if (entry.kind !== 'map') {
      this.role(stringAt(entry)?.value, around);
      return;
    }
    const inline = { ...entry, entries: new Map([...entry.entries].filter(([key]) => !ROLE_KEYWORDS.test(key))) };
    this.role((stringAt(entry, 'role') ?? stringAt(entry, 'name'))?.value, {
      ...around,
      conditions: [...around.conditions, ...listed(valueAt(entry, 'when'))],
      parameters: [...around.parameters, ...mapsIn([valueAt(entry, 'vars'), inline])],
    });
  }

  private role(name: string | undefined, around: Surroundings, tasksFrom = 'main'): void {
    const plainName = withoutKnownFolder(name ?? '');
    const role = plainName && !hasTemplate(plainName) && this.finder.find(plainName, this.folder, around.role);
    if (!role || !this.mayGoOn()) return;
    const inside = { ...around, role };
    const filesOf = (part: string): SourceFile[] => roleFiles(this.db, childOf(role.path, part));
    for (const meta of filesOf('meta/main'))
      this.file(meta, inside, (document, next) => {
        for (const entry of itemsAt(document, 'dependencies')) this.roleEntry(entry, next);
      });
    const handlers = this.roles.has(role) ? [] : filesOf('handlers/main');
    this.roles.add(role);
    for (const file of [...filesOf(`tasks/${tasksFrom}`), ...handlers])
      this.file(file, inside, (document, next) => this.list(document, next));
  }

  private file(
    file: SourceFile,
    around: Surroundings,
    read: (document: Value | undefined, next: Surroundings) => void,
  ): void {
    if (around.files.includes(file)) return;
    if (around.files.length >= LIMITS.includeDepth) this.limitReached ??= `${LIMITS.includeDepth} nested includes`;
    else read(documentOf(file), { ...around, files: [...around.files, file] });
  }

  private mayGoOn(): boolean {
    if (++this.steps <= LIMITS.tasksInPlay) return true;
    this.limitReached ??= `${LIMITS.tasksInPlay.toLocaleString('en')} tasks in a play`;
    return false;
  }
}
