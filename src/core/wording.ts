import type { Value } from './value.js';
import { maskedName } from './secrets.js';

const LONGEST_QUOTE = 100;
const MOST_LISTED = 5;

/** Text from the repository as it appears in a message: in double quotes, on one line, not too long, and with no secret. */
export function quote(text: string): string {
  const line = maskedName(text.slice(0, LONGEST_QUOTE * 5)).replace(/\r?\n/g, '\\n');
  return `"${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}"`;
}

/** "1 host", "3 hosts". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** "a, b and c", or "a, b, c, d, e and 7 more". */
export function listOf(items: readonly string[], conjunction: 'and' | 'or' = 'and', most = MOST_LISTED): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1) ?? ''}` : shown.join('');
}

const KINDS: Record<Value['kind'], string> = {
  string: 'text',
  number: 'a number',
  boolean: 'a boolean',
  null: 'empty',
  date: 'a date',
  list: 'a list',
  map: 'a mapping',
  unknown: 'unknown',
};

/** Completes "it is ...", without showing the value. */
export function kindOf(value: Value): string {
  return KINDS[value.kind];
}
