import { spanOf, type Diagnostic, type Located } from '../../core/diagnostic.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { UsageError } from '../../core/usage-error.js';

/** What a configuration that was passed as an object is called in place of a path. */
export const CONFIG_OBJECT = '(config option)';

/** A mistake in the configuration, with its place. */
export function mistake(at: Located, message: string): UsageError {
  const { file, start } = spanOf(at);
  const { line, column } = file.position(start);
  return new UsageError(`${file.path === CONFIG_OBJECT ? file.path : `${file.path}:${line}:${column}`}: ${message}`);
}

export function mistakeFrom({ at, message, help }: Diagnostic): UsageError {
  return mistake(at, [/[.?]$/.test(message) ? message : `${message}.`, help].filter(Boolean).join(' '));
}

/** ' Did you mean "x"?', or nothing. */
export function suggestion(name: string, candidates: Iterable<string>): string {
  const meant = didYouMean(name, candidates);
  return meant === undefined ? '' : ` Did you mean ${quote(meant)}?`;
}
