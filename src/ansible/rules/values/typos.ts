const SHORTEST_WORD = 5;

function isSwap(word: string, meant: string): boolean {
  const at = word.split('').findIndex((letter, index) => letter !== meant[index]);
  return at >= 0 && word === meant.slice(0, at) + meant.charAt(at + 1) + meant.charAt(at) + meant.slice(at + 2);
}

/** A letter at either end often makes another name, as in "aspell", "dockerd" or "users". */
function lacksLetter(short: string, long: string): boolean {
  const at = long.split('').findIndex((letter, index) => letter !== short[index]);
  const isName = at === 0 || (at === short.length && /[sdx]$/.test(long));
  return long.length >= SHORTEST_WORD && !isName && short === long.slice(0, at) + long.slice(at + 1);
}

/**
 * The one word of a name that has two letters swapped, or one too few or too many. A changed letter or number mostly
 * makes another name on purpose, so this is stricter than "did you mean", and serves names that nothing must match.
 */
export function misspeltWordIn(name: string, meant: string): string | undefined {
  if (Math.abs(name.length - meant.length) > 1 || name === meant) return undefined;
  const [ours = [], theirs = []] = [name, meant].map((text) => text.split(/([a-z]+)/));
  const differing = ours.flatMap((word, index) => (word === theirs[index] ? [] : [index]));
  const [index = 0] = differing;
  if (ours.length !== theirs.length || differing.length !== 1 || index % 2 === 0) return undefined;
  const [word = '', other = ''] = [ours[index], theirs[index]];
  return isSwap(word, other) || lacksLetter(word, other) || lacksLetter(other, word) ? word : undefined;
}

export function isStrictTypoOf(name: string, meant: string): boolean {
  return misspeltWordIn(name, meant) !== undefined;
}
