import type { Span } from '../core/source-file.js';
import { defineCollection } from '../workspace/query.js';

/** One value that a setting was given. */
export interface Assignment {
  /** As it may be shown. */
  readonly value: string;
  /** What gave it, such as "a patch for every node". */
  readonly place: string;
  /** Absent for a default. */
  readonly at?: Span;
}

export interface ExplainedSetting {
  readonly name: string;
  /** The effective value first, and then those that it beat, latest first. */
  readonly assignments: readonly [Assignment, ...Assignment[]];
}

/** A node whose settings come from elsewhere than an inventory. */
export interface ExplainedNode {
  readonly name: string;
  readonly cluster: string;
  readonly at: Span;
  /** What has a say in it, and could not be read. */
  readonly unreadable: readonly string[];
  /** Every setting, named by its dotted path. */
  readonly settings: (showSecrets: boolean) => readonly ExplainedSetting[];
}

/** What `explain NODE [PATH]` answers from. */
export const explainedNodes = defineCollection<ExplainedNode>('explained nodes');
