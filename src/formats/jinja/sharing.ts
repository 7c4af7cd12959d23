import { stringValue } from '../../core/make-value.js';
import { memoize } from '../../core/collections.js';
import type { Value } from '../../core/value.js';
import { mutates } from './mutation.js';
import { operandsOf, type Body, type Expression, type Statement } from './syntax.js';
import { isComputedText } from './values.js';

// A loop over all hosts gives every host the same result. Doing it once keeps the whole inventory linear.

/** Beyond this many, the pieces of a shared result are joined, so that each use of it pays for one. */
export const MOST_SHARED_PIECES = 200;

export function compacted(value: Value): Value {
  return isComputedText(value) && value.pieces.length > MOST_SHARED_PIECES ? stringValue(value, value.value) : value;
}

function partsOf(node: Statement | Expression): readonly (Statement | Expression)[] {
  switch (node.type) {
    case 'text':
      return [];
    case 'print':
    case 'do':
    case 'set':
      return [node.value];
    case 'if':
      return [node.condition, ...node.body, ...node.otherwise];
    case 'for':
      return [node.source, ...(node.condition ? [node.condition] : []), ...node.body, ...node.otherwise];
    case 'macro':
      return [...node.parameters.map(([, fallback]) => fallback).filter((each) => each !== undefined), ...node.body];
    case 'capture':
    case 'opaque':
      return node.body;
    default:
      return operandsOf(node);
  }
}

const namesIn: (node: Statement | Expression) => readonly string[] = memoize((node: Statement | Expression) =>
  node.type === 'name' ? [node.name] : [...new Set(partsOf(node).flatMap(namesIn))],
);

const keysAfter = memoize<object, (value: Value) => object>(() => memoize(() => ({})));

/** One key for a node together with the values that the template itself has bound for it. */
export function keyOf(node: Statement | Expression, names: ReadonlyMap<string, Value>): object {
  return namesIn(node).reduce<object>((key, name) => {
    const bound = names.get(name);
    return bound ? keysAfter(key)(bound) : key;
  }, node);
}

/** The opening statements that fill lists and namespaces in place. They are shared as a whole or not at all. */
export const setupOf = memoize((body: Body): Body =>
  body.slice(0, body.findLastIndex((statement) => mutates([statement])) + 1),
);

/** A macro belongs to the run that defined it. */
export function definesMacro(node: Statement | Expression): boolean {
  return node.type === 'macro' || partsOf(node).some(definesMacro);
}
