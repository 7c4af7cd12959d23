import { listValue, stringValue } from '../../core/make-value.js';
import type { Span } from '../../core/source-file.js';
import {
  isScalar,
  type Entry,
  type ListValue,
  type MapValue,
  type NumberValue,
  type StringValue,
  type UnknownValue,
  type Value,
} from '../../core/value.js';
import { giveUp, type Budget } from './budget.js';

// Templates compute with the same positioned values that files are read into, so a value that passes through keeps
// its place. What has no such form is a kind of unknown value: whatever does not expect it stays silent.

/** A stretch of computed text, and where it came from. */
export interface Piece {
  readonly text: string;
  /** `hole`: a value that cannot be known. `gap`: any number of lines that cannot be known. Neither has text. */
  readonly kind: 'literal' | 'value' | 'hole' | 'gap';
  /** The template text, or the value that was printed. */
  readonly from: Span;
  /** The `{{ }}` that printed it. */
  readonly printedAt?: Span;
}

export interface ComputedText extends StringValue {
  readonly pieces: readonly Piece[];
}

export interface Tuple extends ListValue {
  readonly tuple: true;
}

export interface Undefined extends UnknownValue {
  /** What an inline `if` without `else` gives is `lenient`: it prints as nothing. */
  readonly missing: 'strict' | 'lenient';
}

/** Something with members that are worked out when asked for, such as `hostvars` or `loop`. */
export interface Dynamic extends UnknownValue {
  member(name: string): Value;
  assign?(name: string, value: Value): void;
}

export interface Callable extends UnknownValue {
  invoke(call: Call): Value;
}

/** The expression that is being evaluated. */
export interface Site {
  readonly at: Span;
  readonly budget: Budget;
}

export interface Call extends Site {
  readonly positional: readonly Value[];
  readonly keywords: ReadonlyMap<string, Value>;
}

export function unknownAt({ file, start, end }: Span): UnknownValue {
  return { kind: 'unknown', reason: 'template', file, start, end };
}

export function undefinedAt(at: Span, missing: Undefined['missing'] = 'strict'): Undefined {
  return { missing, ...unknownAt(at) };
}

export function dynamicAt(at: Span, member: Dynamic['member']): Dynamic {
  return { member, ...unknownAt(at) };
}

export function callableAt(at: Span, invoke: Callable['invoke']): Callable {
  return { invoke, ...unknownAt(at) };
}

export function isUndefined(value: Value): value is Undefined {
  return 'missing' in value;
}

export function isDynamic(value: Value): value is Dynamic {
  return 'member' in value;
}

export function isCallable(value: Value): value is Callable {
  return 'invoke' in value;
}

/** Unknown, and nothing more. */
export function isOpaque(value: Value): boolean {
  return value.kind === 'unknown' && !isUndefined(value) && !isDynamic(value);
}

export function isComputedText(value: Value): value is ComputedText {
  return 'pieces' in value;
}

export function isTuple(value: Value): value is Tuple {
  return 'tuple' in value;
}

export function numberAt({ file, start, end }: Span, value: number, integer: boolean): NumberValue {
  if (integer ? !Number.isSafeInteger(value) : !Number.isFinite(value)) giveUp();
  return { kind: 'number', value: integer ? value + 0 : value, integer, file, start, end };
}

export function tupleAt(at: Span, items: readonly Value[]): Tuple {
  return { tuple: true, ...listValue(at, items) };
}

export function entryOf(key: Value, value: Value): [string, Entry] {
  return isScalar(key) ? [String(key.value), { key, value }] : giveUp();
}

export function mapAt({ file, start, end }: Span, pairs: readonly (readonly [Value, Value])[]): MapValue {
  return { kind: 'map', entries: new Map(pairs.map(([key, value]) => entryOf(key, value))), file, start, end };
}

export function joinPieces({ at, budget }: Site, pieces: readonly Piece[]): ComputedText {
  budget.spend(pieces.length);
  budget.spendText(pieces.reduce((length, piece) => length + piece.text.length, 0));
  if (pieces.some(({ kind }) => kind === 'hole' || kind === 'gap')) giveUp();
  return { pieces, ...stringValue(at, pieces.map((piece) => piece.text).join('')) };
}

export function pieceOf(from: Span, text: string): Piece {
  return { kind: 'value', text, from };
}

/** What a builtin may return. A number stands for an integer. */
export type Result = Value | string | number | boolean | null | Result[];

/** Text that was made from `input` remembers it as its origin. */
export function toValue(site: Site, result: Result, input?: Value): Value {
  const { file, start, end } = site.at;
  if (result === null) return { kind: 'null', value: null, file, start, end };
  if (typeof result === 'boolean') return { kind: 'boolean', value: result, file, start, end };
  if (typeof result === 'number') return numberAt(site.at, result, true);
  if (typeof result === 'string') return joinPieces(site, [pieceOf(input ? originOf(input) : site.at, result)]);
  if (!Array.isArray(result)) return result;
  site.budget.spend(result.length);
  return listValue(
    site.at,
    result.map((item) => toValue(site, item, input)),
  );
}

function originOf(value: Value): Span {
  return isComputedText(value) && value.pieces.length === 1 ? (value.pieces[0]?.from ?? value) : value;
}
