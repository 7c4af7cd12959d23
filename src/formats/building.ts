import { LIMITS } from '../source/limits.js';
import { textOf, type SourceFile, type Span } from '../source/source-file.js';
import type { Entry, MapValue, NumberValue, Scalar } from '../source/value.js';
import type { Problem } from './problem.js';

/** Unwinds a parser to its entry point, which returns the problem. */
export class Rejection extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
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

export function tooDeep(at: Span): Rejection {
  return new Rejection({
    kind: 'limit',
    at,
    message: `Values are nested deeper than the nesting limit of ${LIMITS.nesting} levels`,
    help: 'The file was not checked. Flatten it, or exclude it in the configuration.',
  });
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

/** The name that a key goes by in a mapping: what it would be called in JSON. */
export function keyText(key: Scalar): string {
  if (key.kind === 'string') return key.value;
  if (key.kind !== 'number') return String(key.value);
  if (!Number.isFinite(key.value)) return textOf(key);
  return key.integer || !Number.isInteger(key.value) ? String(key.exact ?? key.value) : key.value.toFixed(1);
}

/** Collects the entries of a mapping. A repeated key keeps its first place and takes the last value. */
export class MapBuilder {
  readonly entries = new Map<string, Entry>();
  private replaced: Entry[] | undefined;

  add(entry: Entry): void {
    const name = keyText(entry.key);
    const earlier = this.entries.get(name);
    if (earlier) (this.replaced ??= []).push(earlier);
    this.entries.set(name, entry);
  }

  build(file: SourceFile, start: number, end: number): MapValue {
    const { entries, replaced } = this;
    return replaced ? { kind: 'map', entries, file, start, end, replaced } : { kind: 'map', entries, file, start, end };
  }
}
