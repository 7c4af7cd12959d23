import { quote } from '../core/wording.js';
import type { Known } from '../core/fact.js';
import { ADDRESS_BITS, parseAddress, parseCidr, type AddressRange } from '../core/addresses.js';

/** Why a text is neither a CIDR nor a `start-end` range. */
export interface RangeFault {
  readonly kind:
    'bare-address' | 'short-end' | 'reversed' | 'mixed-families' | 'leading-zeros' | 'stand-in' | 'malformed';
  /** Completes a sentence that starts with the text. */
  readonly reason: string;
  /** What was most likely meant. */
  readonly meant?: string;
}

const LEADING_ZEROS = /(?<![\da-f:])0+(?=\d)/gi;
/** A word, `x` or `*` where a number belongs: someone redacted the address, or a script is to fill it in. */
const STAND_IN = /[g-z_*?<$%@#]|^[a-f.\s-]+$/i;

function readEnds(text: string, start: AddressRange, endText: string): AddressRange | RangeFault | undefined {
  const end = parseAddress(endText);
  if (!end) {
    const whole = start.text.replace(/(?<!\d)\d+$/, () => endText);
    const last = start.family === 4 && /^\d+$/.test(endText) ? parseAddress(whole) : undefined;
    if (!last) return undefined;
    const meant = last.first >= start.first ? `${start.text}-${whole}` : undefined;
    return { kind: 'short-end', reason: 'does not spell out its last address', meant };
  }
  if (start.family !== end.family) return { kind: 'mixed-families', reason: 'has one IPv4 end and one IPv6 end' };
  if (start.first <= end.first) return { family: start.family, first: start.first, last: end.first, text };
  return { kind: 'reversed', reason: 'starts after it ends', meant: `${end.text}-${start.text}` };
}

function readWellFormed(text: string): AddressRange | RangeFault | undefined {
  const [startText = '', endText, ...rest] = text.split('-');
  const start = parseAddress(startText);
  if (!start || rest.length > 0) return parseCidr(text);
  if (endText !== undefined) return readEnds(text, start, endText);
  const meant = `${text}/${ADDRESS_BITS[start.family]}`;
  return { kind: 'bare-address', reason: 'is a bare address, neither a CIDR nor a range', meant };
}

/** Reads one CIDR or one `start-end` range, with nothing trimmed. Host bits are masked, as both load balancers do. */
export function readRange(text: string): AddressRange | RangeFault {
  const read = readWellFormed(text);
  if (read) return read;
  const meant = text.replace(LEADING_ZEROS, '');
  const withoutZeros = readWellFormed(meant);
  if (withoutZeros && isRange(withoutZeros)) return { kind: 'leading-zeros', reason: 'has leading zeros', meant };

  // Words after a real address are a stray line that YAML has folded in, and stand for nothing.
  const hasStrayWords =
    /^[\d./-]+ \S/.test(text) && readWellFormed(text.slice(0, text.indexOf(' '))) !== undefined && !text.includes(' -');
  const kind = STAND_IN.test(text) && !hasStrayWords ? 'stand-in' : 'malformed';
  const ends = text.split('-');
  const faultyEnd = ends.length === 2 ? ends.find((end) => end !== '' && !parseAddress(end)) : undefined;
  if (faultyEnd === undefined) return { kind, reason: 'is neither a CIDR nor a start-end range' };
  return { kind, reason: `is no range, because ${quote(faultyEnd)} is not an IP address` };
}

export function isRange(read: AddressRange | RangeFault): read is AddressRange {
  return 'family' in read;
}

export function compareRanges(left: AddressRange, right: AddressRange): number {
  return left.family - right.family || Number(left.first - right.first);
}

/**
 * Each item that overlaps another, paired with one such item; `earlier` is the one that comes first in `items`.
 * It sorts once, so a long list costs little.
 */
export function findOverlaps<T extends { readonly range: Known<AddressRange> }>(
  items: readonly T[],
  mayClash: (left: T, right: T) => boolean = () => true,
): { earlier: T; later: T }[] {
  const sorted = items
    .map((item, index) => ({ item, index, range: item.range.value }))
    .sort((left, right) => compareRanges(left.range, right.range));
  const pairs: { earlier: T; later: T }[] = [];
  let open: typeof sorted = [];
  for (const next of sorted) {
    open = open.filter(({ range }) => range.family === next.range.family && range.last >= next.range.first);
    const other = open.find(({ item }) => mayClash(item, next.item));
    if (other) {
      const [earlier, later] = other.index < next.index ? [other.item, next.item] : [next.item, other.item];
      pairs.push({ earlier, later });
    }
    // One that lies inside the item it clashes with has nothing further to show.
    if (!other || other.range.last < next.range.last) open.push(next);
  }
  return pairs;
}
