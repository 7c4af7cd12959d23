import { spanOf, type Diagnostic, type Located } from '../../core/diagnostic.js';
import type { Range } from '../../core/finding.js';
import { rangeOf } from '../locate.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { UsageError } from '../../core/usage-error.js';

/** What a configuration that was passed as an object is called in place of a path. */
export const CONFIG_OBJECT = '(config option)';

/** A mistake in a configuration file. An editor shows it at its place. */
export class ConfigMistake extends UsageError {
  readonly at: Range;
  readonly reason: string;

  constructor(at: Range, reason: string) {
    super(`${at.file}:${at.line}:${at.column}: ${reason}`);
    this.at = at;
    this.reason = reason;
  }
}

/** A mistake in the configuration, with its place. */
export function mistake(at: Located, message: string): UsageError {
  const span = spanOf(at);
  return span.file.path === CONFIG_OBJECT
    ? new UsageError(`${CONFIG_OBJECT}: ${message}`)
    : new ConfigMistake(rangeOf(span), message);
}

export function mistakeFrom({ at, message, help }: Diagnostic): UsageError {
  return mistake(at, [/[.?]$/.test(message) ? message : `${message}.`, help].filter(Boolean).join(' '));
}

/** ' Did you mean "x"?', or nothing. */
export function suggestion(name: string, candidates: Iterable<string>): string {
  const meant = didYouMean(name, candidates);
  return meant === undefined ? '' : ` Did you mean ${quote(meant)}?`;
}
