import { compareText } from '../../core/collections.js';
import { isScalar, type Entry, type MapValue, type Value } from '../../core/value.js';
import { pythonFloat } from '../python-float.js';
import { giveUp } from './budget.js';
import { isComputedText, isDynamic, isTuple, isUndefined, pieceOf, toValue, type Piece, type Site } from './values.js';

// Python's view of a value. Where Python would raise, or the value is unknown, each of these gives up.

export function asText(value: Value | undefined, fallback?: string): string {
  return value?.kind === 'string' ? value.value : ((value ? undefined : fallback) ?? giveUp());
}

export function isNumeric(value: Value): boolean {
  return value.kind === 'number' || value.kind === 'boolean';
}

export function isInteger(value: Value): boolean {
  return value.kind === 'boolean' || (value.kind === 'number' && value.integer);
}

export function asNumber(value: Value): number {
  if (value.kind === 'boolean') return Number(value.value);
  return value.kind === 'number' && value.exact === undefined ? value.value : giveUp();
}

export function asInteger(value: Value | undefined, fallback?: number): number {
  if (!value) return fallback ?? giveUp();
  return isInteger(value) ? asNumber(value) : giveUp();
}

export function asMap(value: Value | undefined): MapValue {
  return value?.kind === 'map' ? value : giveUp();
}

export function known(value: Value | undefined): Value {
  return value && value.kind !== 'unknown' ? value : giveUp();
}

/** An argument, unless it is absent or `none`. */
export function given(value: Value | undefined): Value | undefined {
  return value?.kind === 'null' ? undefined : value;
}

export function truthOf(value: Value): boolean | undefined {
  if (value.kind === 'unknown') return undefined;
  if (value.kind === 'list') return value.items.length > 0;
  if (value.kind === 'map') return value.entries.size > 0;
  return Boolean(value.value) || Number.isNaN(value.value);
}

export function isTrue(value: Value | undefined, fallback = false): boolean {
  return value ? (truthOf(value) ?? giveUp()) : fallback;
}

export function itemsOf(site: Site, value: Value | undefined): readonly Value[] {
  if (value?.kind === 'list') return value.items;
  if (value?.kind === 'map') {
    site.budget.spend(value.entries.size);
    return [...value.entries.values()].map((entry) => entry.key);
  }
  return Array.from(asText(value), (character) => toValue(site, character, value));
}

/** The entry for a key of the same type: `1` does not find `"1"`. */
export function findEntry(map: MapValue, key: Value): Entry | undefined {
  const entry = map.entries.get(isScalar(key) ? String(key.value) : giveUp());
  return entry?.key.kind === key.kind ? entry : undefined;
}

export function areEqual(site: Site, left: Value, right: Value): boolean {
  site.budget.spend(1);
  if (isNumeric(known(left)) && isNumeric(known(right))) return asNumber(left) === asNumber(right);
  if (known(right).kind !== left.kind) return false;
  if (isScalar(left) && isScalar(right)) return left.value === right.value;
  return site.budget.nested(() => {
    if (left.kind === 'list' && right.kind === 'list')
      return (
        isTuple(left) === isTuple(right) &&
        left.items.length === right.items.length &&
        left.items.every((item, index) => areEqual(site, item, known(right.items[index])))
      );
    const [ours, theirs] = [asMap(left), asMap(right)];
    return (
      ours.entries.size === theirs.entries.size &&
      [...ours.entries.values()].every(({ key, value }) => {
        const other = findEntry(theirs, key);
        return other !== undefined && areEqual(site, value, other.value);
      })
    );
  });
}

export function compare(site: Site, left: Value, right: Value): number {
  site.budget.spend(1);
  if (left.kind === 'string') return compareText(left.value, asText(right));
  if (left.kind !== 'list' || right.kind !== 'list') return asNumber(left) - asNumber(right);
  for (const [index, item] of left.items.entries()) {
    const other = right.items[index];
    if (other && !areEqual(site, item, other)) return site.budget.nested(() => compare(site, item, other));
  }
  return left.items.length - right.items.length;
}

export function contains(site: Site, container: Value, item: Value): boolean {
  if (container.kind === 'list') return container.items.some((other) => areEqual(site, other, item));
  if (container.kind === 'map') return findEntry(container, item) !== undefined;
  if (isDynamic(container)) return isDefined(container.member(asText(item)));
  site.budget.spendText(asText(container).length);
  return asText(container).includes(asText(item));
}

export function isDefined(value: Value): boolean {
  return !isUndefined(value) && (isDynamic(value) || Boolean(known(value)));
}

function floatText(value: number): string {
  if (!Number.isFinite(value)) giveUp();
  return pythonFloat(value);
}

/** Python's `str`, for a value that holds no others. */
export function scalarText(value: Value): string {
  if (value.kind === 'null') return 'None';
  if (value.kind === 'boolean') return value.value ? 'True' : 'False';
  if (value.kind === 'number') return value.integer ? String(value.exact ?? value.value) : floatText(value.value);
  return value.kind === 'date' && !value.value.includes('T') ? value.value : asText(value);
}

function quoted(text: string): string {
  if (/[^\P{C}\n\r\t]|[^\P{Z} ]/u.test(text)) giveUp();
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"');
  return mark + escaped.replaceAll(mark, `\\${mark}`) + mark;
}

/** Python's `repr`. Tuples are left unknown: Ansible prints them as lists in some places and releases only. */
function representation(site: Site, value: Value): Piece[] {
  return site.budget.nested(() => {
    if (value.kind === 'string') return [pieceOf(value, quoted(value.value))];
    if (value.kind === 'date' || isTuple(value)) giveUp();
    if (value.kind !== 'list' && value.kind !== 'map') return [pieceOf(value, scalarText(value))];
    const parts =
      value.kind === 'list'
        ? value.items.map((item) => representation(site, item))
        : [...value.entries.values()].map((entry) => [
            ...representation(site, entry.key),
            pieceOf(entry.key, ': '),
            ...representation(site, entry.value),
          ]);
    const [open, close] = value.kind === 'list' ? ['[', ']'] : ['{', '}'];
    return [pieceOf(value, open), ...separate(parts, pieceOf(value, ', ')), pieceOf(value, close)];
  });
}

export function separate(parts: readonly (readonly Piece[])[], separator: Piece): Piece[] {
  return parts.flatMap((part, index) => (index === 0 ? part : [separator, ...part]));
}

/** Python's `str`, with the origin of each part. */
export function piecesOf(site: Site, value: Value): readonly Piece[] {
  if (isComputedText(value)) {
    site.budget.spend(value.pieces.length);
    return value.pieces;
  }
  if (isUndefined(value) && value.missing === 'lenient') return [];
  return isScalar(value) ? [pieceOf(value, scalarText(value))] : representation(site, value);
}

export function stringify(site: Site, value: Value | undefined): string {
  const pieces = piecesOf(site, value ?? giveUp());
  for (const piece of pieces) site.budget.spendText(piece.text.length);
  return pieces.map((piece) => piece.text).join('');
}
