import { defineSubject } from '../../finding/subject.js';
import type { Span } from '../../source/source-file.js';

/** A policy that has nothing to apply to. */
export interface IdlePolicy {
  readonly id: string;
  /** `hosts`, `clusters` or `files`. */
  readonly target: string;
  readonly at: Span;
}

export const idlePolicies = defineSubject<IdlePolicy>('idle policies');
