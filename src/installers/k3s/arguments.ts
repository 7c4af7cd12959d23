import type { Word } from '../../formats/shell/index.js';
import type { Span } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import { fromPlain } from '../../core/value.js';
import type { Option } from './node.js';
import { optionsOf, type Product } from './product.js';

const WORD = /(?:[^\s"']|"[^"]{0,2000}"|'[^']{0,2000}'){1,2000}/g;

export type Argument = Pick<Word, 'text' | 'at'>;

/** Splits a variable of arguments, which is written at `at`. No shell reads it, so `<` and `;` are plain text. */
export function splitArguments(text: string, at: Span): Argument[] {
  let end = at.start;
  return (text.match(WORD) ?? []).map((word) => {
    const start = at.file.text.indexOf(word, end);
    const isFound = start >= 0 && start < at.end;
    if (isFound) end = start + word.length;
    return { text: word.replace(/["']/g, ''), at: isFound ? at.file.span(start, end) : at };
  });
}

/** The flags of a command line, such as `--disable traefik --node-ip=10.0.0.1`. */
export function argumentsIn(words: readonly Argument[], product: Product): Option[] {
  return words.flatMap((word, index): Option[] => {
    const [, name, inline] = /^--([\w-]+)(?:=(.*))?$/s.exec(word.text) ?? [];
    if (name === undefined) return [];
    const kind = optionsOf(product.validator).get(name)?.kind;
    const next = inline === undefined && kind !== 'switch' ? words[index + 1] : undefined;
    const value = withUnknowns(fromPlain(inline ?? next?.text ?? (kind === 'switch' || null), next?.at ?? word.at));
    // A flag in the place of another's value is that value, as in `--kubelet-arg --max-pods=200`.
    const isValue = /^--[\w-]+-arg$/.test(words[index - 1]?.text ?? '');
    return isValue ? [] : [{ name, at: word.at, value, appends: kind === 'list', isArgument: true }];
  });
}
