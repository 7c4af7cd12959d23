import type { Value } from '../../../core/value.js';
import { attempt, giveUp } from '../budget.js';
import { attributeOf } from '../members.js';
import { asText, given, isDefined, isTrue, itemsOf } from '../python.js';
import { toValue, unknownAt, type Call } from '../values.js';
import { ADDRESS_FILTERS } from './addresses.js';
import { builtinOf, type Builtin, type Builtins } from './builtin.js';
import { COLLECTION_FILTERS } from './collections.js';
import { CONVERSION_FILTERS } from './conversions.js';
import { PATTERN_FILTERS } from './patterns.js';
import { SERIALISING_FILTERS } from './serialising.js';
import { TESTS } from './tests.js';
import { TEXT_FILTERS } from './text.js';

/** The filter or test that the argument at `position` names, with the arguments after it. */
function named(table: Builtins, call: Call, position: number): (item: Value) => Value {
  const builtin = builtinOf(table, asText(call.positional[position]).replace(/^ansible\.builtin\./, ''));
  const inner = { ...call, positional: call.positional.slice(position + 1) };
  return (item) => call.budget.nested(() => toValue(call, builtin(inner, item), item));
}

function attributeGetter(call: Call): (item: Value) => Value {
  const attribute = call.keywords.get('attribute') ?? giveUp();
  const fallback = given(call.keywords.get('default'));
  return (item) => {
    const value = attributeOf(call, item, attribute);
    return fallback && !isDefined(value) ? fallback : value;
  };
}

function map(call: Call, input: Value): Value[] {
  const convert = call.positional.length > 0 ? named(FILTERS, call, 0) : attributeGetter(call);
  return itemsOf(call, input).map((item) => attempt(() => convert(item)) ?? unknownAt(call.at));
}

function select(wanted: boolean, byAttribute: boolean): Builtin {
  return (call, input) => {
    const position = Number(byAttribute);
    const attribute = byAttribute ? (call.positional[0] ?? giveUp()) : undefined;
    const test = call.positional.length > position ? named(TESTS, call, position) : (value: Value) => value;
    call.budget.spend(itemsOf(call, input).length);
    return itemsOf(call, input).filter((item) => isTrue(test(attributeOf(call, item, attribute))) === wanted);
  };
}

export const FILTERS: Builtins = {
  ...CONVERSION_FILTERS,
  ...TEXT_FILTERS,
  ...PATTERN_FILTERS,
  ...COLLECTION_FILTERS,
  ...SERIALISING_FILTERS,
  ...ADDRESS_FILTERS,
  map,
  select: select(true, false),
  reject: select(false, false),
  selectattr: select(true, true),
  rejectattr: select(false, true),
};
