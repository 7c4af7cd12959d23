import { listValue, stringValue } from '../../../core/make-value.js';
import { isScalar, type MapValue, type Value } from '../../../core/value.js';
import { attempt, giveUp } from '../budget.js';
import { attributeOf, memberOf } from '../members.js';
import { operate } from '../operators.js';
import {
  areEqual,
  asInteger,
  asMap,
  asText,
  compare,
  contains,
  findEntry,
  given,
  isTrue,
  itemsOf,
  known,
  piecesOf,
  separate,
  stringify,
} from '../python.js';
import { joinPieces, mapAt, pieceOf, toValue, tupleAt, type Site } from '../values.js';
import { taking, type Builtin, type Builtins } from './builtin.js';

function sortKey(site: Site, item: Value, caseSensitive?: Value, attribute?: Value): Value {
  if (attribute?.kind === 'string' && attribute.value.includes(',')) giveUp();
  const key = attributeOf(site, item, given(attribute));
  return key.kind === 'string' && !isTrue(caseSensitive) ? stringValue(key, key.value.toLowerCase()) : key;
}

function sorted(site: Site, items: readonly Value[], keyOf: (item: Value) => Value, reverse = false): Value[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((left, right) => compare(site, left.key, right.key) * (reverse ? -1 : 1))
    .map(({ item }) => item);
}

function extreme(highest: boolean): Builtin {
  return taking('case_sensitive attribute', (call, input, ...options) =>
    known(sorted(call, itemsOf(call, input), (item) => sortKey(call, item, ...options), highest)[0]),
  );
}

function distinct(site: Site, items: readonly Value[], keyOf = (item: Value): Value => item): Value[] {
  const texts = new Set<string>();
  const others: Value[] = [];
  return items.filter((item) => {
    const key = known(keyOf(item));
    if (key.kind === 'string') return !texts.has(key.value) && texts.add(key.value);
    return !others.some((other) => areEqual(site, other, key)) && others.push(key);
  });
}

/** Ansible gives these in no fixed order; here they keep the order of their operands. */
function setOperation(select: (site: Site, left: readonly Value[], right: Value) => readonly Value[]): Builtin {
  return taking('b', (call, input, other) =>
    input.kind === 'list' && other?.kind === 'list' ? distinct(call, select(call, input.items, other)) : giveUp(),
  );
}

function flatten(site: Site, items: readonly Value[], levels: number, skipNulls: boolean): Value[] {
  site.budget.spend(items.length);
  return items.flatMap((item) => {
    if (skipNulls && isScalar(item) && ['None', 'null'].includes(String(item.value))) return [];
    if (known(item).kind !== 'list' || levels < 1) return [item];
    return site.budget.nested(() => flatten(site, itemsOf(site, item), levels - 1, skipNulls));
  });
}

export function pairsOf(site: Site, map: Value): Value[] {
  site.budget.spend(asMap(map).entries.size);
  return [...asMap(map).entries.values()].map(({ key, value }) => tupleAt(key, [key, value]));
}

function merge(site: Site, weak: MapValue, strong: MapValue, recursive: boolean): MapValue {
  site.budget.spend(weak.entries.size + strong.entries.size);
  if (attempt(() => areEqual(site, weak, strong))) return strong;
  const entries = new Map(weak.entries);
  for (const [name, entry] of strong.entries) {
    const [under, over] = [recursive ? findEntry(weak, entry.key)?.value : undefined, entry.value];
    const deep = under && known(under).kind === 'map' && over.kind === 'map';
    entries.set(
      name,
      deep ? { ...entry, value: site.budget.nested(() => merge(site, asMap(under), over, true)) } : entry,
    );
  }
  return { ...mapAt(site.at, []), entries };
}

const length = taking('', (_, input) => {
  if (input.kind === 'list') return input.items.length;
  return input.kind === 'map' ? input.entries.size : Array.from(asText(input)).length;
});

export const COLLECTION_FILTERS: Builtins = {
  length,
  count: length,
  list: taking('', (call, input) => listValue(input, [...itemsOf(call, input)])),
  first: taking('', (call, input) => itemsOf(call, input)[0] ?? giveUp()),
  last: taking('', (call, input) => itemsOf(call, input).at(-1) ?? giveUp()),
  reverse: taking('', (call, input) =>
    input.kind === 'string' ? Array.from(input.value).reverse().join('') : itemsOf(call, input).toReversed(),
  ),
  join: taking('d attribute', (call, input, separator, attribute) => {
    const parts = itemsOf(call, input).map((item) => piecesOf(call, attributeOf(call, item, given(attribute))));
    return joinPieces(call, separate(parts, pieceOf(call.at, separator ? stringify(call, separator) : '')));
  }),
  sort: taking('reverse case_sensitive attribute', (call, input, reverse, ...options) =>
    sorted(call, itemsOf(call, input), (item) => sortKey(call, item, ...options), isTrue(reverse)),
  ),
  dictsort: taking('case_sensitive', (call, input, caseSensitive) =>
    sorted(call, pairsOf(call, input), (pair) => sortKey(call, pair, caseSensitive, toValue(call, 0))),
  ),
  min: extreme(false),
  max: extreme(true),
  sum: taking('attribute start', (call, input, attribute, start) =>
    itemsOf(call, input).reduce(
      (total, item) => toValue(call, operate(call, '+', total, attributeOf(call, item, given(attribute)))),
      start ?? toValue(call, 0),
    ),
  ),
  unique: taking('case_sensitive attribute', (call, input, ...options) =>
    distinct(call, itemsOf(call, input), (item) => sortKey(call, item, ...options)),
  ),
  union: setOperation((site, left, right) => [...left, ...itemsOf(site, right)]),
  intersect: setOperation((site, left, right) => left.filter((item) => contains(site, right, item))),
  difference: setOperation((site, left, right) => left.filter((item) => !contains(site, right, item))),
  flatten: taking('levels skip_nulls', (call, input, levels, skipNulls) =>
    flatten(call, itemsOf(call, input), asInteger(given(levels), Infinity), isTrue(skipNulls, true)),
  ),
  zip: taking('other', (call, input, other) => {
    const right = itemsOf(call, other);
    return itemsOf(call, input).flatMap((item, index) => (right[index] ? [tupleAt(item, [item, right[index]])] : []));
  }),
  product: taking('other', (call, input, other) => {
    const [left, right] = [itemsOf(call, input), itemsOf(call, other)];
    call.budget.spend(left.length * right.length);
    return left.flatMap((first) => right.map((second) => tupleAt(first, [first, second])));
  }),
  items: taking('', pairsOf),
  dict2items: taking('key_name value_name', (call, input, keyName, valueName) =>
    [...asMap(input).entries.values()].map(({ key, value }) =>
      mapAt(key, [
        [keyName ?? stringValue(call.at, 'key'), key],
        [valueName ?? stringValue(call.at, 'value'), value],
      ]),
    ),
  ),
  items2dict: taking('key_name value_name', (call, input, keyName, valueName) => {
    const field = (item: Value, name: string): Value => asMap(item).entries.get(name)?.value ?? giveUp();
    const items = input.kind === 'list' ? input.items : giveUp();
    call.budget.spend(items.length);
    return mapAt(
      call.at,
      items.map((item) => [field(item, asText(keyName, 'key')), field(item, asText(valueName, 'value'))]),
    );
  }),
  combine: (call, input) => {
    if ([...call.keywords.keys()].some((name) => name !== 'recursive')) giveUp();
    const recursive = isTrue(call.keywords.get('recursive'));
    // From the strongest down, as Ansible does: with `recursive`, the order of merging shows.
    return flatten(call, [input, ...call.positional], 1, true)
      .map(asMap)
      .reduceRight((strong, weak) => merge(call, weak, strong, recursive), mapAt(call.at, []));
  },
  extract: taking('container morekeys', (call, input, container, more) => {
    const keys = more?.kind === 'list' ? more.items : [given(more) ?? []].flat();
    return [input, ...keys].reduce((value, key) => memberOf(call, value, key), container ?? giveUp());
  }),
};
