import type { Value } from '../../../core/value.js';
import { giveUp } from '../budget.js';
import { asInteger, asNumber, asText, given, isDefined, isInteger, isNumeric, isTrue, known } from '../python.js';
import { isTuple, numberAt } from '../values.js';
import { taking, type Builtins } from './builtin.js';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const TYPE_NAMES: Partial<Record<Value['kind'], string>> = {
  null: 'NoneType',
  boolean: 'bool',
  list: 'list',
  map: 'dict',
};

function numberIn(value: Value): number | undefined {
  if (isNumeric(known(value))) return asNumber(value);
  if (value.kind !== 'string') return undefined;
  if (/[^ -~\s]|\d_\d|inf|nan/i.test(value.value)) giveUp();
  return DECIMAL.test(value.value.trim()) ? Number(value.value) : undefined;
}

function roundHalfEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

const ROUNDINGS = new Map([
  ['common', roundHalfEven],
  ['ceil', Math.ceil],
  ['floor', Math.floor],
]);

/** Ansible's `bool` filter. */
function toBoolean(value: Value): boolean {
  if (value.kind === 'string') return /^(yes|on|1|true)$/i.test(value.value);
  return isNumeric(known(value)) && asNumber(value) === 1;
}

const withDefault = taking('default_value boolean', (_, input, fallback, boolean) =>
  isDefined(input) && (!isTrue(boolean) || isTrue(input)) ? input : (fallback ?? ''),
);

export const CONVERSION_FILTERS: Builtins = {
  default: withDefault,
  d: withDefault,
  mandatory: taking('msg', (_, input) => known(input)),
  bool: taking('', (_, input) => (input.kind === 'boolean' ? input : toBoolean(input))),
  ternary: taking('true_val false_val none_val', (_, input, whenTrue, whenFalse, whenNone) =>
    input.kind === 'null' && whenNone && given(whenNone)
      ? whenNone
      : ((isTrue(input) ? whenTrue : whenFalse) ?? giveUp()),
  ),
  int: taking('default', (_, input, fallback) => {
    if (input.kind === 'number' && input.integer) return input;
    const number = numberIn(input);
    return number === undefined ? (fallback ?? 0) : Math.trunc(number);
  }),
  float: taking('default', ({ at }, input, fallback) => {
    const number = numberIn(input);
    return number === undefined && fallback ? fallback : numberAt(at, number ?? 0, false);
  }),
  abs: taking('', ({ at }, input) => numberAt(at, Math.abs(asNumber(input)), isInteger(input))),
  round: taking('precision method', ({ at }, input, precision, method) => {
    const name = asText(method, 'common');
    const digits = asInteger(precision, 0);
    const scaled = asNumber(input) * 10 ** digits;
    // Python settles a tie by the exact binary value, which scaling has lost.
    if (digits < 0 || (digits > 0 && Math.abs(scaled % 1) === 0.5)) giveUp();
    const rounded = (ROUNDINGS.get(name) ?? giveUp())(scaled) / 10 ** digits;
    return numberAt(at, name === 'common' ? rounded : rounded + 0, name === 'common' && isInteger(input));
  }),
  pow: taking('y', ({ at }, input, power) => numberAt(at, asNumber(input) ** asNumber(known(power)), false)),
  // Releases of Ansible have different names for the type of a string.
  type_debug: taking('', (_, input) => {
    if (input.kind === 'number') return input.integer ? 'int' : 'float';
    return isTuple(input) ? giveUp() : (TYPE_NAMES[input.kind] ?? giveUp());
  }),
};
