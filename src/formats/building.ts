import { LIMITS } from '../core/limits.js';
import { textOf, type SourceFile, type Span } from '../core/source-file.js';
import type { Entry, MapValue, NumberValue, Scalar, Value } from '../core/value.js';
import type { Parsed, Problem } from './problem.js';

/** Unwinds a parser to its entry point, which returns the problem. */
export class Rejection extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.kind);
    this.problem = problem;
  }
}

/** What `read` returns, or the problem that it was rejected for. */
export function attempt<T>(read: () => T): T | Rejection {
  try {
    return read();
  } catch (error) {
    if (error instanceof Rejection) return error;
    throw error;
  }
}

/** `excess` completes "This file ...", and names the limit. */
export function overLimit(at: Span, excess: string): Rejection {
  const help = 'The file was not checked. Split or simplify it, or exclude it in the configuration.';
  return new Rejection({ kind: 'limit', at, message: `This file ${excess}`, help });
}

export function tooDeep(at: Span): Rejection {
  return overLimit(at, `is nested deeper than the nesting limit of ${LIMITS.nesting} levels`);
}

/** What a collection counts towards the limit on values: it takes that much more memory than a scalar. */
export const COLLECTION_WEIGHT = 3;

export function tooManyValues(at: Span): Rejection {
  return overLimit(at, `holds more than the limit of ${LIMITS.values} values`);
}

/** The result of a parser for a format with one document in a file. */
export function singleDocument(read: () => Value): Parsed {
  const value = attempt(read);
  return value instanceof Rejection
    ? { documents: [], problems: [value.problem] }
    : { documents: [value], problems: [] };
}

/** `literal` is an integer as JavaScript writes it, in any base, with an optional sign. */
export function integerValue(literal: string, { file, start, end }: Span): NumberValue {
  const digits = literal.replace(/^[-+]/, '');
  const negative = literal.startsWith('-');
  const value = negative ? 0 - Number(digits) : Number(digits);
  const number = { kind: 'number', value, integer: true, file, start, end } as const;
  if (Number.isSafeInteger(value) || !Number.isFinite(value)) return number;
  return { ...number, exact: negative ? -BigInt(digits) : BigInt(digits) };
}

export function floatValue(value: number, { file, start, end }: Span): NumberValue {
  return { kind: 'number', value, integer: false, file, start, end };
}

/** An array grown by `push` keeps room for sixteen more items; a copy does not. */
export function compact<T>(items: T[]): T[] {
  return items.slice();
}

/** The name that a key goes by in a mapping: what it would be called in JSON. */
export function keyText(key: Scalar): string {
  if (key.kind === 'string') return key.value;
  if (key.kind !== 'number') return String(key.value);
  if (!Number.isFinite(key.value)) return textOf(key);
  return key.integer || !Number.isInteger(key.value) ? String(key.exact ?? key.value) : key.value.toFixed(1);
}

/** Collects the entries of a mapping. A repeated key keeps its first place and takes the last value. */
export class MapBuilder {
  private readonly entries = new Map<string, Entry>();
  private replaced: Entry[] | undefined;
  private inherited: Map<string, Entry> | undefined;

  add(entry: Entry): void {
    const name = keyText(entry.key);
    const earlier = this.entries.get(name);
    if (earlier) (this.replaced ??= []).push(earlier);
    this.entries.set(name, entry);
    if (this.entries.size + (this.replaced?.length ?? 0) > LIMITS.keysInMapping)
      throw overLimit(entry.key, `has more than the limit of ${LIMITS.keysInMapping} keys in one mapping`);
  }

  /** Adds another mapping's entries ahead of this one's own, which beat them unless `overriding` what is there so far. */
  merge({ entries }: MapValue, overriding: boolean): void {
    this.inherited ??= new Map();
    for (const [name, entry] of entries) {
      this.inherited.set(name, entry);
      if (overriding) this.entries.delete(name);
    }
  }

  build(file: SourceFile, start: number, end: number): MapValue {
    const { inherited, replaced } = this;
    if (inherited) for (const [name, entry] of this.entries) inherited.set(name, entry);
    const entries = inherited ?? this.entries;
    return replaced ? { kind: 'map', entries, file, start, end, replaced } : { kind: 'map', entries, file, start, end };
  }
}
