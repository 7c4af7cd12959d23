import type { SourceFile, Span } from '../../core/source-file.js';
import type { MapValue, Value } from '../../core/value.js';

/** One place where a playbook, a role, a template or another variable reads a variable. */
export interface VariableRead {
  readonly name: string;
  readonly at: Span;
  /** It has a default, or something asks first whether it is defined. */
  readonly optional: boolean;
  /** Its own truth decides something, with no `| bool` between. */
  readonly testedForTruth: boolean;
  /** It is read as `hostvars[host].name`, so maybe for another host than the play's. */
  readonly throughHostvars: boolean;
}

export interface PlayRead extends VariableRead {
  /** It lies under a `when`, or in a variable that nothing may read, so the play need not come to it. */
  readonly conditional: boolean;
}

export interface Role {
  readonly path: string;
  /** Weakest first, as are `vars`. */
  readonly defaults: readonly MapValue[];
  readonly vars: readonly MapValue[];
}

/** A name in a playbook, and what Ansible's search finds for it. */
export type Reference<T = Role | SourceFile> = {
  readonly kind: 'playbook' | 'role' | 'role-file' | 'tasks' | 'vars_files' | 'include_vars' | 'template' | 'file';
  readonly at: Value;
  readonly name: string;
} &
  /** `isGuess`: a role of that name lies in the repository, but on no path that the files show. */
  (
    | { readonly state: 'found'; readonly target: T; readonly isGuess?: boolean }
    /** It is not in the repository. It may still be installed, generated or kept out of git; the rules on references ask that. */
    | { readonly state: 'missing'; readonly searched: readonly string[] }
    | { readonly state: 'unknown'; readonly reason: 'template' | 'outside' | 'collection' | 'unreadable' }
  );

export interface Action {
  /** Without its collection, such as `template`. */
  readonly module: string;
  readonly fullName: string;
  /** With `key=value` text read as a mapping; other free text is under `_raw_params`. */
  readonly args: ReadonlyMap<string, Value>;
}

/** A part of a block, a static import, a dynamic include, or an entry of `roles` or `dependencies`. */
export interface Frame {
  readonly kind: 'block' | 'rescue' | 'always' | 'import' | 'include' | 'role';
  readonly node: Value;
}

/** A place in a play, with all that it inherits. Each list starts with the outermost, and so the weakest. */
export interface Site {
  /** A role's handlers are in `handlers` too. */
  readonly section: 'pre_tasks' | 'roles' | 'tasks' | 'post_tasks' | 'handlers';
  readonly enclosing: readonly Frame[];
  readonly role: Role | undefined;
  /** That role and those that called it. */
  readonly roles: readonly {
    readonly role: Role;
    readonly dependencies: readonly Role[];
    readonly publicFrom: number;
  }[];
  /** Each `when` that guards it. */
  readonly conditions: readonly Value[];
  /** The `vars` of role entries. */
  readonly entryVars: readonly MapValue[];
  /** The `vars` of blocks, imports and the task. */
  readonly vars: readonly MapValue[];
  /** The other keys of role entries, and the `vars` of dynamic includes. */
  readonly parameters: readonly MapValue[];
}

/** A task as one play reaches it. */
export interface Task extends Site, Action {
  readonly node: MapValue;
  /** Its place among the tasks of the run. */
  readonly index: number;
  /** The folders where a file that it names is looked for, in order. */
  readonly searchPath: readonly string[];
}

export interface RoleUse {
  readonly name: Value;
  readonly reference: Reference<Role>;
  /** Absent if the repository does not hold it. */
  readonly role: Role | undefined;
  readonly via: 'roles' | 'dependency' | 'import' | 'include';
  readonly site: Site;
  /** The index of the first task that sees its variables from outside; infinite for a private role. */
  readonly publicFrom: number;
}

/** A play with its blocks, includes and roles opened as far as the files show. */
export interface Run {
  /** In order, handlers last. */
  readonly tasks: readonly Task[];
  /** Dependencies first. */
  readonly roleUses: readonly RoleUse[];
  /** To roles, task files and `include_vars` files. One that is reached twice is here twice. */
  readonly references: readonly Reference[];
  /** Those to files, each with the task that makes it. */
  readonly includes: readonly { readonly reference: Reference<SourceFile>; readonly task: Task }[];
  /** Imports and dependencies that lead back to a file which is being loaded. */
  readonly cycles: readonly { readonly at: Value; readonly file: SourceFile }[];
  /** The files of tasks, handlers, variables and role metadata that it opens. */
  readonly files: ReadonlyMap<SourceFile, 'tasks' | 'handlers' | 'variables' | 'meta' | 'argument specs'>;
  /** The limit that left some tasks out, if one did. It completes "the limit of ...". */
  readonly limitReached: string | undefined;
}

export interface Play {
  readonly file: SourceFile;
  readonly node: MapValue;
  /** As written; `patternTerms` and `selectHosts` read it. */
  readonly hosts: Value;
  /** For each entry, the alternative that Ansible takes. */
  readonly varsFiles: readonly Reference<SourceFile>[];
  /** Its `vars`, then its `vars_files`: weakest first. */
  readonly vars: readonly MapValue[];
  /** False if one of its `vars_files` cannot be found or read. */
  readonly varsKnown: boolean;
  readonly run: Run;
  /** What its tasks, their templates, and its own and its roles' variables read. */
  readonly reads: ReadonlyMap<string, readonly PlayRead[]>;
}

export type Playbook = readonly (Play | { readonly node: MapValue; readonly imports: Reference<SourceFile> })[];

/** A place outside the inventory that gives a variable a value. */
export interface Assignment {
  readonly name: string;
  readonly at: Span;
  /** `vars` of a play, a task or a role; `set` is `set_fact` or `add_host`; `result` is `register`. */
  readonly kind: 'default' | 'vars' | 'set' | 'result' | 'loop' | 'prompt';
}

/** What a repository's playbooks, roles and templates say about its inventories. Each part is read when first asked for. */
export interface PlaybookIndex {
  readonly plays: readonly Play[];
  /** Every read in the repository, whether or not a play reaches it. Variables files count too. */
  readsOf(name: string): readonly VariableRead[];
  assignmentsOf(name: string): readonly Assignment[];
  /**
   * The files with this name as a top-level key that are neither an inventory's, a role's main ones, nor plainly
   * named by `vars_files`: `include_vars` or `-e` may load them.
   */
  looseFilesDefining(name: string): readonly string[];
  /** Whether a script, a Makefile or a CI file passes this variable with `-e`, which beats every definition. */
  isPassedAsExtra(name: string): boolean;
  /** The names of all those reads. */
  readonly namesRead: ReadonlySet<string>;
  /** Whether anything reads or seems to name this variable. It errs towards yes. */
  mayRead(name: string): boolean;
  /** Whether anything reads, assigns or seems to name this variable. It errs towards yes. */
  refersTo(name: string): boolean;
  /** Whether `vars_files` or `include_vars` may load this file, or a file in this folder. */
  mayLoad(path: string): boolean;
  /** Whether `group_by` or `add_host` may make or fill this group. */
  mayMakeGroup(name: string): boolean;
  /** Whether `add_host` may add this host. */
  mayAddHost(name: string): boolean;
}
