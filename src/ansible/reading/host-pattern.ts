import { isIPv6 } from 'node:net';

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const NAME_RANGE = /\[(?:[a-z]:[a-z]|\d+:\d+)(?::\d+)?\]/gi;
const ADDRESS_RANGE = /\[[\da-f]+:[\da-f]+(?::\d+)?\]/gi;
const LABEL = /^[\p{L}\p{N}_][\p{L}\p{N}_-]*$/u;

function isName(text: string): boolean {
  const labels = text.replace(NAME_RANGE, '0').split('.');
  return labels.every((label) => LABEL.test(label) && !/[_-]$/.test(label));
}

/** `:digits` is a port only after a valid name or address; otherwise it is part of the name. */
export function splitPort(pattern: string): { readonly name: string; readonly port?: number } {
  const colon = pattern.lastIndexOf(':');
  const digits = pattern.slice(colon + 1);
  if (colon < 0 || !/^\d+$/.test(digits)) return { name: pattern };
  const before = pattern.slice(0, colon);
  const bracketed = before.startsWith('[') && before.endsWith(']');
  const name = bracketed ? before.slice(1, -1) : before;
  const valid = isName(name) || (bracketed && !name.includes('%') && isIPv6(name.replace(ADDRESS_RANGE, '0')));
  return valid ? { name, port: Number(digits) } : { name: pattern };
}

export type HostRangeFault =
  'unclosed' | 'no-colon' | 'no-end' | 'widths' | 'backwards' | 'not-numbers' | 'step' | 'too-many';

/** Python's `int`. */
export function pythonInteger(text: string): number | undefined {
  return /^[+-]?\d+(?:_\d+)*$/.test(text.trim()) ? Number(text.trim().replaceAll('_', '')) : undefined;
}

function sequence(range: string, most: number): string[] | HostRangeFault {
  const bounds = range.split(':');
  const [written = '', last = '', stepText = '1'] = bounds;
  if (bounds.length !== 2 && bounds.length !== 3) return 'no-colon';
  if (last === '') return 'no-end';
  const first = written === '' ? '0' : written;
  const width = first.length > 1 && first.startsWith('0') ? first.length : 0;
  if (width > 0 && width !== last.length) return 'widths';
  const lettered = LETTERS.includes(first) && LETTERS.includes(last);
  const [from, to] = [first, last].map((bound) => (lettered ? LETTERS.indexOf(bound) : pythonInteger(bound)));
  const step = pythonInteger(stepText);
  if (from === undefined || to === undefined) return 'not-numbers';
  if (lettered && from > to) return 'backwards';
  if (!step) return 'step';
  const length = Math.max(Math.ceil((to + 1 - from) / step), 0);
  if (!(length <= most)) return 'too-many';
  return Array.from({ length }, (_, index) =>
    lettered ? LETTERS.charAt(from + index * step) : String(from + index * step).padStart(width, '0'),
  );
}

/** The names that a pattern's ranges stand for, the leftmost range changing slowest, if they are at most `most`. */
export function expandRanges(pattern: string, most: number): string[] | HostRangeFault {
  if (pattern.includes('|')) return 'unclosed';
  let names = [''];
  let done = 0;
  for (let open = pattern.indexOf('['); open >= 0 && names.length > 0; open = pattern.indexOf('[', done)) {
    const close = pattern.indexOf(']', done);
    if (close < open) return 'unclosed';
    // A very long pattern counts as many hosts, so that its length cannot multiply the cost.
    const parts = sequence(pattern.slice(open + 1, close), most / names.length / Math.ceil(pattern.length / 256) ** 2);
    if (typeof parts === 'string') return parts;
    const head = pattern.slice(done, open);
    names = names.flatMap((name) => parts.map((part) => name + head + part));
    done = close + 1;
  }
  return names.map((name) => name + pattern.slice(done));
}
