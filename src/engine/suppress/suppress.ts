import { groupBy, memoize } from '../../core/collections.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { validatedFiles } from '../../repo/listing.js';
import { defineInput, defineQuery } from '../../workspace/query.js';
import { CONFIG_OBJECT } from '../config/mistake.js';
import { coversRule, isMistakenPattern, meantPattern } from '../config/rule-patterns.js';
import type { Ignore, Settings } from '../config/settings.js';
import type { Detection } from '../detection.js';
import type { ScriptEdit } from '../script-edits.js';
import { ignoreCommentsIn, type IgnoreComment } from './comments.js';

/** An ignore that does not do what its author meant. */
export interface IdleIgnore {
  readonly at: Span;
  readonly rule: string;
  readonly cause: 'unused' | 'unknown-rule' | 'expired';
  /** The rule that was probably meant, or the day on which it expired. */
  readonly detail?: string;
}

/** The engine sets it, once the other rules have run. */
export const idleIgnores = defineInput<readonly IdleIgnore[]>('idle ignores', []);

export const ignoreComments = defineQuery('ignore comments', (db) => db.get(validatedFiles).flatMap(ignoreCommentsIn));

export interface Suppressed extends Detection {
  readonly reason: string;
  readonly comment: IgnoreComment | undefined;
  /** Where no ignore silences it, but a script that replaces the value. */
  readonly edit?: ScriptEdit;
}

const commentsByLine = memoize((file: SourceFile) => groupBy(ignoreCommentsIn(file), ({ line }) => line));

function isExpired({ expires }: Ignore): boolean {
  return expires !== undefined && expires < new Date().toISOString().slice(0, 10);
}

/** Applies one configuration's ignores and the comments that `honours` lets count, and remembers which were of use. */
export class Suppressor {
  readonly suppressed: Suppressed[] = [];
  private readonly used = new Set<Ignore | IgnoreComment>();
  private readonly settings: Settings;
  private readonly honours: (comment: IgnoreComment) => boolean;

  constructor(settings: Settings, honours: (comment: IgnoreComment) => boolean) {
    this.settings = settings;
    this.honours = honours;
  }

  /** The detections that nothing silences. */
  filter(detections: readonly Detection[]): Detection[] {
    const current = this.settings.ignores.filter((ignore) => !isExpired(ignore));
    return detections.filter((detection) => {
      const { rule, file, line } = detection.finding;
      if (this.settings.isExcluded(file)) return false;
      const comments = (commentsByLine(detection.source).get(line) ?? []).filter(({ rules }) =>
        rules.some((pattern) => coversRule(pattern, rule)),
      );
      const ignores = current.filter((ignore) => coversRule(ignore.rule, rule) && ignore.coversFile(file));
      for (const silencer of [...comments, ...ignores]) this.used.add(silencer);
      const comment = comments.find((candidate) => !candidate.joinsValue && this.honours(candidate));
      const silencer = ignores[0] ?? comment;
      if (silencer)
        this.suppressed.push({
          ...detection,
          reason: silencer.reason || 'no reason given',
          comment: ignores[0] ? undefined : comment,
        });
      return !silencer;
    });
  }

  /** `ran` holds the rules that had their chance: an ignore for any other is not to blame for finding nothing. */
  idle(comments: readonly IgnoreComment[], ran: readonly string[]): IdleIgnore[] {
    const { ignores, ruleIds } = this.settings;
    const unused = (at: Span, rule: string): IdleIgnore[] =>
      ran.some((id) => coversRule(rule, id)) ? [{ at, rule, cause: 'unused' }] : [];
    const inConfig = ignores.flatMap((ignore): IdleIgnore[] => {
      const { at, rule, expires, shared } = ignore;
      if (at.file.path === CONFIG_OBJECT || this.used.has(ignore)) return [];
      if (isExpired(ignore)) return [{ at, rule, cause: 'expired', detail: expires }];
      return shared ? [] : unused(at, rule);
    });
    const inComments = comments.flatMap(({ at, rules }, index): IdleIgnore[] => {
      const mistaken = rules.length === 0 ? '' : rules.find((rule) => isMistakenPattern(rule, ruleIds));
      if (mistaken !== undefined)
        return [{ at, rule: mistaken, cause: 'unknown-rule', detail: meantPattern(mistaken, ruleIds) }];
      const comment = comments[index];
      return comment && !comment.joinsValue && !this.used.has(comment)
        ? rules.flatMap((rule) => unused(at, rule)).slice(0, 1)
        : [];
    });
    return [...inConfig, ...inComments];
  }
}
