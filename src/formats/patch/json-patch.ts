import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from '../../core/limits.js';
import { didYouMean } from '../../core/suggest.js';
import { holdsUnknown } from '../../core/unknowns.js';
import { toPlain, valueAt, walk, type StringValue, type Value } from '../../core/value.js';
import { count, kindOf, quote } from '../../core/wording.js';
import { withEntry, withoutEntry } from './edit.js';

export interface PatchFailure {
  readonly operation: Value;
  /** The part of the operation that is at fault. */
  readonly at: Value;
  /** `unknown`: the answer depends on a value that the files do not show, so it is no fault. */
  readonly cause: 'malformed' | 'missing' | 'test' | 'unknown';
  /** Completes "The patch fails: ...". It shows no value. */
  readonly why: string;
  /** For `missing`: the step of the path that is not there, and the key that it may be a typo of. */
  readonly step?: string;
  readonly meant?: string;
}

export interface Patched {
  /** After all operations, or after those before the one that failed. */
  readonly value: Value;
  readonly failure?: PatchFailure;
}

const OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test'];

class Failure extends Error {
  readonly detail: Omit<PatchFailure, 'operation'>;

  constructor(detail: Omit<PatchFailure, 'operation'>) {
    super(detail.why);
    this.detail = detail;
  }
}

function fail(at: Value, cause: PatchFailure['cause'], why: string): never {
  throw new Failure({ at, cause, why });
}

interface Pointer {
  readonly at: StringValue;
  readonly steps: readonly string[];
}

function textIn(operation: Value, key: string): StringValue {
  const value = valueAt(operation, key);
  if (value?.kind === 'unknown') fail(value, 'unknown', `its "${key}" is not known`);
  return value?.kind === 'string' ? value : fail(value ?? operation, 'malformed', `an operation has no "${key}"`);
}

/** As in Go's json-patch, whatever stands before the first slash is dropped. */
function pointerIn(operation: Value, key: string): Pointer {
  const at = textIn(operation, key);
  if (at.value !== '' && !at.value.includes('/')) fail(at, 'malformed', `its "${key}" does not start with "/"`);
  const steps = at.value.split('/').slice(1);
  return { at, steps: steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~')) };
}

function missing(parent: Value, { at, steps }: Pointer, depth: number): never {
  if (parent.kind === 'unknown') fail(at, 'unknown', 'its path leads into a value that is not known');
  const step = steps[depth] ?? '';
  const place = depth === 0 ? 'the document' : quote(`/${steps.slice(0, depth).join('/')}`);
  const why =
    parent.kind === 'map'
      ? `${place} has no ${quote(step)}`
      : parent.kind === 'list'
        ? `${place} is a list of ${count(parent.items.length, 'item')}, with no item ${quote(step)}`
        : `${place} is ${kindOf(parent)}, so it has no ${quote(step)}`;
  const meant = parent.kind === 'map' ? didYouMean(step, parent.entries.keys()) : undefined;
  throw new Failure({ at, cause: 'missing', why, step, meant });
}

/** Go's json-patch counts a negative index from the end. */
function indexIn(length: number, step: string): number | undefined {
  const index = /^-?\d+$/.test(step) ? Number(step) + (step.startsWith('-') ? length : 0) : -1;
  return index >= 0 && index < length ? index : undefined;
}

function childOf(parent: Value, step: string): Value | undefined {
  if (parent.kind === 'list') return parent.items[indexIn(parent.items.length, step) ?? -1];
  return parent.kind === 'map' ? parent.entries.get(step)?.value : undefined;
}

function read(root: Value, pointer: Pointer): Value {
  return pointer.steps.reduce((parent, step, depth) => childOf(parent, step) ?? missing(parent, pointer, depth), root);
}

/** `set` replaces an item of a list, and adds or replaces a key. */
type Change = { readonly how: 'add' | 'replace'; readonly value: Value } | { readonly how: 'remove' };

function write(parent: Value, pointer: Pointer, change: Change, depth = 0): Value {
  const step = pointer.steps[depth];
  if (step === undefined)
    return change.how === 'remove' ? fail(pointer.at, 'malformed', 'it removes the whole document') : change.value;
  const isLast = depth === pointer.steps.length - 1;
  if (isLast && change.how === 'add' && parent.kind === 'list') {
    const index = step === '-' ? parent.items.length : indexIn(parent.items.length + 1, step);
    return { ...parent, items: parent.items.toSpliced(index ?? missing(parent, pointer, depth), 0, change.value) };
  }
  if (isLast && change.how !== 'remove' && parent.kind === 'map') return withEntry(parent, step, change.value);

  const child = childOf(parent, step) ?? missing(parent, pointer, depth);
  const next = isLast && change.how === 'remove' ? undefined : write(child, pointer, change, depth + 1);
  if (parent.kind === 'map') return next ? withEntry(parent, step, next) : withoutEntry(parent, step);
  if (parent.kind !== 'list') return parent;
  return {
    ...parent,
    items: parent.items.toSpliced(indexIn(parent.items.length, step) ?? 0, 1, ...(next ? [next] : [])),
  };
}

/** Each copy can double a document, so a few would make one that nothing can walk. */
function copied(root: Value, from: Pointer): Value {
  const value = read(root, from);
  let size = 0;
  walk(value, () => ++size > LIMITS.copiedValues && fail(from.at, 'unknown', 'it copies too much to follow'));
  return value;
}

function test(root: Value, path: Pointer, expected: Value): Value {
  const parent = read(root, { ...path, steps: path.steps.slice(0, -1) });
  if (expected.kind === 'null' && parent.kind === 'map' && !childOf(parent, path.steps.at(-1) ?? '')) return root;
  const found = read(root, path);
  if (holdsUnknown(found) || holdsUnknown(expected)) fail(path.at, 'unknown', 'it tests a value that is not known');
  if (isDeepStrictEqual(toPlain(found), toPlain(expected))) return root;
  return fail(path.at, 'test', `${quote(path.at.value)} has another value than the test expects`);
}

function apply(root: Value, operation: Value): Value {
  const op = textIn(operation, 'op');
  if (!OPERATIONS.includes(op.value)) {
    const meant = didYouMean(op.value, OPERATIONS);
    throw new Failure({ at: op, cause: 'malformed', why: `${quote(op.value)} is not an operation`, meant });
  }
  const path = pointerIn(operation, 'path');
  const { file, start, end } = operation;
  const value = valueAt(operation, 'value') ?? { kind: 'null', value: null, file, start, end };
  if (op.value === 'add') return write(root, path, { how: 'add', value });
  // It also sets a key that is absent, as version 4 of Go's json-patch does.
  if (op.value === 'replace') return write(root, path, { how: 'replace', value });
  if (op.value === 'remove') return write(root, path, { how: 'remove' });
  if (op.value === 'test') return test(root, path, value);
  const from = pointerIn(operation, 'from');
  const taken = copied(root, from);
  return write(op.value === 'move' ? write(root, from, { how: 'remove' }) : root, path, { how: 'add', value: taken });
}

/** Applies RFC 6902 operations. Each value of the result keeps the place where it was written. */
export function applyJsonPatch(root: Value, operations: readonly Value[]): Patched {
  let value = root;
  for (const operation of operations)
    try {
      value = apply(value, operation);
    } catch (error) {
      if (error instanceof Failure) return { value, failure: { ...error.detail, operation } };
      throw error;
    }
  return { value };
}
