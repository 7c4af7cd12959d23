import type { Span } from '../../core/source-file.js';
import type { LoopFault, SyntaxFault } from '../../formats/jinja/index.js';
import { defineNotes } from '../../workspace/query.js';
import type { AnsibleRelease } from '../index.js';

/** A variable's text, a task's argument or a template that Jinja cannot parse. */
export interface BrokenTemplate {
  readonly fault: SyntaxFault;
  readonly at: Span;
  /** The variable that holds the text; none for a task or a template file. */
  readonly variable: string | undefined;
  /** Whether anything in the repository, or Ansible itself, reads it. */
  readonly isRead: boolean;
  /** A command passes the variable with `-e`, and Ansible never evaluates a definition that is beaten. */
  readonly isBeaten?: boolean;
  /** The files do not show that a run evaluates it. */
  readonly mayNotRun?: boolean;
}

export const brokenTemplates = defineNotes<BrokenTemplate>('templates with a syntax error');

export interface FailingLoop extends LoopFault {
  /** A command passes a variable that the loop reads with `-e`. */
  readonly isBeaten?: boolean;
  readonly release?: AnsibleRelease;
}

export const loopFaults = defineNotes<FailingLoop>('loops that cannot run');

export interface ReferenceCycle {
  /** Each variable reads the next, and the last reads the first. */
  readonly links: readonly { readonly name: string; readonly at: Span }[];
  /** One of them reads a part of a collection that holds it, which newer releases of Ansible allow. */
  readonly throughCollection: boolean;
  /** A command or a play sets one of them, and Ansible never evaluates a definition that is beaten. */
  readonly isBeaten: boolean;
  /** The files do not show that a run evaluates it. */
  readonly mayNotRun?: boolean;
  /** The other variables of the file that read themselves. */
  readonly alike?: ReferenceCycle['links'];
}

export const referenceCycles = defineNotes<ReferenceCycle>('reference cycles');

/** Each `{{ }}` whose later lines lose the indentation of its first. */
export const unindentedPrints = defineNotes<Span>('prints that lose their indentation');

/** Something that a limit kept from being checked. */
export interface Unjudged {
  readonly at: Span;
  readonly what: string;
  /** Completes "the limit of ...". */
  readonly limit: string;
}

/** Functions, because variables are evaluated on demand, while the other rules run. */
export const unjudgedWork = defineNotes<() => readonly Unjudged[]>('work that a limit cut short');
