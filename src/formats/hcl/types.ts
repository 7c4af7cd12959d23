import type { Span } from '../../core/source-file.js';
import { ExpressionReader } from './expressions.js';
import { Scanner } from './scanner.js';

/** The type constraint of a variable. */
export type Type =
  | { readonly kind: 'any' | 'string' | 'number' | 'bool' }
  | { readonly kind: 'list' | 'set' | 'map'; readonly element: Type }
  | { readonly kind: 'tuple'; readonly elements: readonly Type[] }
  | { readonly kind: 'object'; readonly attributes: ReadonlyMap<string, Attribute> };

export interface Attribute {
  readonly type: Type;
  readonly optional: boolean;
}

export const ANY: Type = { kind: 'any' };

function members<T>(scanner: Scanner, opener: string, closer: string, read: () => T | undefined): T[] | undefined {
  if (!scanner.accept('(') || !scanner.accept(opener)) return undefined;
  const found: T[] = [];
  while (!scanner.accept(closer)) {
    const member = read();
    if (member === undefined) return undefined;
    found.push(member);
    scanner.accept(',');
  }
  return scanner.accept(')') ? found : undefined;
}

function attribute(scanner: Scanner): [string, Attribute] | undefined {
  const name = scanner.next().text;
  if (!scanner.accept('=') && !scanner.accept(':')) return undefined;
  const optional = scanner.accept('optional') && scanner.accept('(');
  const type = read(scanner);
  if (!type) return undefined;
  if (optional && scanner.accept(',') && scanner.peek().text !== ')') {
    new ExpressionReader(scanner).read();
    scanner.accept(',');
  }
  return !optional || scanner.accept(')') ? [name, { type, optional }] : undefined;
}

function read(scanner: Scanner): Type | undefined {
  const kind = scanner.next().text;
  if (kind === 'any' || kind === 'string' || kind === 'number' || kind === 'bool') return { kind };
  if (kind === 'tuple') {
    const elements = members(scanner, '[', ']', () => read(scanner));
    return elements && { kind, elements };
  }
  if (kind === 'object') {
    const attributes = members(scanner, '{', '}', () => attribute(scanner));
    return attributes && { kind, attributes: new Map(attributes) };
  }
  if (kind !== 'list' && kind !== 'set' && kind !== 'map') return undefined;
  if (!scanner.accept('(')) return { kind, element: ANY };
  const element = read(scanner);
  scanner.accept(',');
  return element && scanner.accept(')') ? { kind, element } : undefined;
}

/** The type written at `at`, which has been read as an expression before. One that is not understood accepts anything. */
export function readType(at: Span): Type {
  const scanner = new Scanner(at.file, at.start);
  return scanner.nested(at, () => read(scanner), false) ?? ANY;
}
