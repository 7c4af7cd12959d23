import { defineSubject } from '../../finding/subject.js';
import type { LoopFault, SyntaxFault } from '../../formats/jinja/index.js';
import type { Span } from '../../source/source-file.js';

/** A variable's text or a manifest template that Jinja cannot parse. */
export interface BrokenTemplate {
  readonly fault: SyntaxFault;
  readonly at: Span;
  /** The variable that holds the text; none for a template file. */
  readonly variable: string | undefined;
  /** Whether anything in the repository, or Ansible itself, reads it. */
  readonly isRead: boolean;
}

export const brokenTemplates = defineSubject<BrokenTemplate>('templates with a syntax error');

export const loopFaults = defineSubject<LoopFault>('loops that cannot run');

export interface ReferenceCycle {
  /** Each variable reads the next, and the last reads the first. */
  readonly links: readonly { readonly name: string; readonly at: Span }[];
  /** One of them reads a part of a collection that holds it, which newer releases of Ansible allow. */
  readonly throughCollection: boolean;
}

export const referenceCycles = defineSubject<ReferenceCycle>('reference cycles');
