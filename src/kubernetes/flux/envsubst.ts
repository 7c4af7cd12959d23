import { LIMITS } from '../../core/limits.js';
import type { Span } from '../../core/source-file.js';

export interface Variable {
  /** Absent where it is secret or cannot be seen. */
  readonly text: string | undefined;
  readonly at: Span;
}

export interface Variables {
  readonly byName: ReadonlyMap<string, Variable>;
  /** Every source that must exist was read. Otherwise a name that is not here may still be set. */
  readonly isComplete: boolean;
}

export interface Expansion {
  readonly text: string;
  readonly used: readonly { readonly name: string; readonly variable: Variable }[];
  /** Read with no default, and in no source that was read. */
  readonly unset: readonly string[];
}

/** An escaped dollar, or a name with what follows it up to the brace, which may hold one more reference. */
const REFERENCE = /\$\$|\$\{(#?)(\w{1,200})((?:\$\{[^{}]{0,500}\}|[^{}]){0,2000}?)\}/g;
const DEFAULT = /^:?[-=]/;

/** Text that stays unknown to every rule, and that no later substitution takes for a variable of its own. */
const unseen = (name: string): string => `$(${name})`;

/** The names that text reads, with or without a default. */
export function namesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].flatMap(([, , name]) => name ?? []);
}

/** Fills in `${NAME}` as Flux does. String functions, such as `${NAME:0:3}`, give unknown text. */
export function expand(written: string, { byName, isComplete }: Variables, left = Infinity): Expansion {
  const used: Expansion['used'][number][] = [];
  const unset: string[] = [];
  let room = Math.min(LIMITS.substitutedCharacters, left);

  function replacement(length: string, name: string, rest: string): string {
    const variable = byName.get(name);
    const fallback = DEFAULT.test(rest) ? rest.replace(DEFAULT, '') : undefined;
    if (length !== '' || (rest !== '' && fallback === undefined)) return unseen(name);
    if (fallback !== undefined && (variable ? variable.text === '' : isComplete)) return fill(fallback);
    if (!variable && fallback === undefined) unset.push(name);
    if (variable?.text === undefined || (room -= variable.text.length) < 0) return unseen(name);
    used.push({ name, variable });
    return variable.text;
  }

  function fill(text: string): string {
    return text.replace(REFERENCE, (_, length: string, name: string | undefined, rest: string) =>
      name === undefined ? '$' : replacement(length, name, rest),
    );
  }
  return { text: fill(written), used, unset };
}
