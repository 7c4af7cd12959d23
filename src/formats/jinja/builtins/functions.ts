import { stringValue } from '../../../core/make-value.js';
import type { Value } from '../../../core/value.js';
import { giveUp } from '../budget.js';
import { asInteger, itemsOf } from '../python.js';
import { dynamicAt, mapAt, toValue, undefinedAt, type Call, type Dynamic } from '../values.js';
import { pairsOf } from './collections.js';

function range(call: Call): Value {
  const numbers = call.positional.map((value) => asInteger(value));
  const [start = 0, stop = giveUp(), step = 1] = numbers.length === 1 ? [0, ...numbers] : numbers;
  const length = Math.max(Math.ceil((stop - start) / (step || giveUp())), 0);
  call.budget.spend(length);
  return toValue(
    call,
    Array.from({ length }, (_, index) => start + index * step),
  );
}

/** What `dict(...)` makes of its arguments. */
export function pairsIn(call: Call): [Value, Value][] {
  const [source] = call.positional;
  const items = !source ? [] : source.kind === 'map' ? pairsOf(call, source) : itemsOf(call, source);
  call.budget.spend(items.length);
  const pairs = items.map((item): [Value, Value] => {
    const [key, value, extra] = itemsOf(call, item);
    return key && value && !extra ? [key, value] : giveUp();
  });
  return [...pairs, ...[...call.keywords].map(([name, value]): [Value, Value] => [stringValue(call.at, name), value])];
}

function namespace(call: Call): Dynamic {
  const members = new Map([...mapAt(call.at, pairsIn(call)).entries].map(([name, entry]) => [name, entry.value]));
  return {
    ...dynamicAt(call.at, (name) => members.get(name) ?? undefinedAt(call.at)),
    assign: (name, value) => members.set(name, value),
  };
}

/** Jinja's and Ansible's global functions. Those that look outside the template have no entry, and are never run. */
export const FUNCTIONS: ReadonlyMap<string, (call: Call) => Value> = new Map([
  ['range', range],
  ['dict', (call) => mapAt(call.at, pairsIn(call))],
  ['namespace', namespace],
]);

export const GLOBAL_NAMES: ReadonlySet<string> = new Set([
  ...FUNCTIONS.keys(),
  ...['lookup', 'query', 'q', 'now', 'undef', 'lipsum', 'cycler', 'joiner'],
]);
