import { listValue } from '../../../core/make-value.js';
import { compareText } from '../../../core/collections.js';
import { isScalar, type Value } from '../../../core/value.js';
import { giveUp } from '../budget.js';
import { operate } from '../operators.js';
import { asInteger, asText, contains, isDefined, isNumeric, isTrue, itemsOf, known, scalarText } from '../python.js';
import { toValue } from '../values.js';
import { taking, type Builtin, type Builtins } from './builtin.js';
import { PATTERN_TESTS } from './patterns.js';

const COMPARISONS: Readonly<Record<string, string>> = {
  ...{ '==': '==', '=': '==', eq: '==', equalto: '==', '!=': '!=', '<>': '!=', ne: '!=' },
  ...{ '<': '<', lt: '<', lessthan: '<', '<=': '<=', le: '<=' },
  ...{ '>': '>', gt: '>', greaterthan: '>', '>=': '>=', ge: '>=' },
};

/** Python's `LooseVersion`, which cannot compare a number with a word. */
function compareVersions(left: string, right: string): number {
  const [ours = [], theirs = []] = [left, right].map((text) =>
    text.split(/(\d+|[a-z]+|\.)/).filter((part) => part !== '' && part !== '.'),
  );
  for (const [index, part] of ours.slice(0, theirs.length).entries()) {
    const other = theirs[index] ?? '';
    if (/\d/.test(part) !== /\d/.test(other)) giveUp();
    const order = /\d/.test(part) ? Number(part) - Number(other) : compareText(part, other);
    if (order !== 0) return order;
  }
  return ours.length - theirs.length;
}

const version = taking('version operator strict version_type', (call, input, other, operator, strict, type) => {
  const [left = '', right = ''] = [input, known(other)].map((value) => (isTrue(value) ? scalarText(value) : giveUp()));
  const isLoose = !isTrue(strict) && asText(type, 'loose') === 'loose';
  // Every scheme agrees on plain three-part versions.
  if (!isLoose && ![left, right].every((text) => /^\d+\.\d+\.\d+$/.test(text))) giveUp();
  const order = toValue(call, compareVersions(left, right));
  return operate(call, COMPARISONS[asText(operator, 'eq')] ?? giveUp(), order, toValue(call, 0));
});

function when(holds: (value: Value) => boolean): Builtin {
  return taking('', (_, input) => holds(known(input)));
}

function operator(symbol: string): Builtin {
  return taking('other', (call, input, other) => operate(call, symbol, input, other ?? giveUp()));
}

const isCollection = when(({ kind }) => kind === 'string' || kind === 'list' || kind === 'map');

export const TESTS: Builtins = {
  ...Object.fromEntries(Object.entries(COMPARISONS).map(([name, symbol]) => [name, operator(symbol)])),
  ...PATTERN_TESTS,
  in: operator('in'),
  contains: taking('value', (call, input, item) => contains(call, input, known(item))),
  defined: taking('', (_, input) => isDefined(input)),
  undefined: taking('', (_, input) => !isDefined(input)),
  none: when(({ kind }) => kind === 'null'),
  string: when(({ kind }) => kind === 'string'),
  mapping: when(({ kind }) => kind === 'map'),
  boolean: when(({ kind }) => kind === 'boolean'),
  number: when(isNumeric),
  integer: when((value) => value.kind === 'number' && value.integer),
  float: when((value) => value.kind === 'number' && !value.integer),
  true: when((value) => value.kind === 'boolean' && value.value),
  false: when((value) => value.kind === 'boolean' && !value.value),
  iterable: isCollection,
  sequence: isCollection,
  truthy: when(isTrue),
  falsy: when((value) => !isTrue(value)),
  even: when((value) => asInteger(value) % 2 === 0),
  odd: when((value) => asInteger(value) % 2 !== 0),
  divisibleby: taking('num', (_, input, divisor) => asInteger(input) % (asInteger(divisor) || giveUp()) === 0),
  sameas: taking('other', (_, input, other) =>
    other?.kind === 'boolean' || other?.kind === 'null'
      ? known(input).kind === other.kind && isTrue(input) === isTrue(other)
      : giveUp(),
  ),
  all: taking('', (call, input) => itemsOf(call, input).every((item) => isTrue(item))),
  any: taking('', (call, input) => itemsOf(call, input).some((item) => isTrue(item))),
  subset: taking('b', (call, input, other) => {
    const [part, whole] = [itemsOf(call, input), listValue(call.at, itemsOf(call, other))];
    return [...part, ...whole.items].every(isScalar) ? part.every((item) => contains(call, whole, item)) : giveUp();
  }),
  version,
  version_compare: version,
};
