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

/** A task as one play reaches it. */
export interface Task {
  readonly node: MapValue;
  /** Without its collection, such as `template`. */
  readonly module: string;
  /** With `key=value` text read as a mapping; other free text is under `_raw_params`. */
  readonly args: ReadonlyMap<string, Value>;
  readonly role: Role | undefined;
  /** The `when` of the task and of all that encloses it. */
  readonly conditions: readonly Value[];
  /** The `vars` of its blocks and its own, then the parameters of roles and includes: weakest first. */
  readonly vars: readonly MapValue[];
  /** The includes around it that loop. */
  readonly enclosingLoops: readonly MapValue[];
  /** The folders where a file that it names is looked for, in order. */
  readonly searchPath: readonly string[];
}

export interface Play {
  readonly file: SourceFile;
  readonly node: MapValue;
  /** As written; `patternTerms` and `selectHosts` read it. */
  readonly hosts: Value;
  /** Its `vars`, then its `vars_files`: weakest first. */
  readonly vars: readonly MapValue[];
  /** False if one of its `vars_files` cannot be found or read. */
  readonly varsKnown: boolean;
  /** The roles of the repository that it runs, dependencies first. */
  readonly roles: readonly Role[];
  /** In order, with blocks, includes and roles opened as far as the files show. */
  readonly tasks: readonly Task[];
  /** The limit that left some of its tasks out, if one did. It completes "the limit of ...". */
  readonly limitReached: string | undefined;
  /** What its tasks, their templates, and its own and its roles' variables read. */
  readonly reads: ReadonlyMap<string, readonly PlayRead[]>;
}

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
  /** Whether anything reads, assigns or seems to name this variable. It errs towards yes. */
  refersTo(name: string): boolean;
  /** Whether `vars_files` or `include_vars` may load this file, or a file in this folder. */
  mayLoad(path: string): boolean;
  /** Whether `group_by` or `add_host` may make or fill this group. */
  mayMakeGroup(name: string): boolean;
  /** Whether `add_host` may add this host. */
  mayAddHost(name: string): boolean;
}
