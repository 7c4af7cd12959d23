import type { SourceFile } from '../../core/source-file.js';
import { withUnknowns } from '../../core/unknowns.js';
import { fromPlain } from '../../core/value.js';
import type { Option } from './node.js';
import { optionsOf, type Product } from './product.js';

const WORD = /(?:[^\s"']|"[^"]{0,2000}"|'[^']{0,2000}'){1,2000}/g;

/** The flags of a command line, such as `--disable traefik --node-ip=10.0.0.1`. */
export function argumentsIn(document: SourceFile, product: Product): Option[] {
  const words = [...document.text.matchAll(WORD)].map(({ 0: word, index }) => ({
    text: word.replace(/["']/g, ''),
    at: document.span(index, index + word.length),
  }));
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
