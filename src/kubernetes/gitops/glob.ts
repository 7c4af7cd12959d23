import { picomatch } from '../../formats/packages.js';

/** A pattern with more can take very long to match. */
const MOST_WILDCARDS = 4;
const LONGEST_PATTERN = 1000;

export function isTame(pattern: string): boolean {
  return pattern.length <= LONGEST_PATTERN && pattern.split(/\*+/).length <= MOST_WILDCARDS + 1;
}

/** A matcher whose `*` stops at a slash, or does not. There is none for a pattern past the limits. */
export function globOf(pattern: string, star: 'within-names' | 'anywhere'): ((text: string) => boolean) | undefined {
  if (pattern === '' || !isTame(pattern)) return undefined;
  const flat = (text: string): string => (star === 'anywhere' ? text.replaceAll('/', '\u0001') : text);
  const matches = picomatch()(flat(pattern).replace(/[()+|]/g, '\\$&'), { dot: true, noextglob: true, nonegate: true });
  return (text) => matches(flat(text));
}
