import type { Span } from '../../core/source-file.js';
import { defineNotes } from '../../workspace/query.js';

/** A policy that has nothing to apply to. */
export interface IdlePolicy {
  readonly id: string;
  /** `hosts`, `clusters` or `files`. */
  readonly target: string;
  readonly at: Span;
}

export const idlePolicies = defineNotes<IdlePolicy>('idle policies');
