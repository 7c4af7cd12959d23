import type { Value } from '../../../core/value.js';
import { giveUp } from '../budget.js';
import { braceFormat } from '../formatting.js';
import {
  areEqual,
  asInteger,
  asMap,
  asText,
  findEntry,
  isDefined,
  itemsOf,
  known,
  piecesOf,
  separate,
} from '../python.js';
import { isDynamic, isTuple, joinPieces, pieceOf } from '../values.js';
import { taking, type Builtin, type Builtins } from './builtin.js';
import { pairsOf } from './collections.js';
import { capitalize, replace, split, strip } from './text.js';

function hasAffix(test: (text: string, affix: string) => boolean): Builtin {
  return taking('affix', (_, input, affix) =>
    (affix && isTuple(affix) ? affix.items : [affix]).some((item) => test(asText(input), asText(item))),
  );
}

const STRING_METHODS: Builtins = {
  lower: taking('', (_, input) => asText(input).toLowerCase()),
  upper: taking('', (_, input) => asText(input).toUpperCase()),
  capitalize: taking('', (_, input) => capitalize(asText(input))),
  strip: taking('chars', (_, input, characters) => strip(asText(input), characters, 'both')),
  lstrip: taking('chars', (_, input, characters) => strip(asText(input), characters, 'start')),
  rstrip: taking('chars', (_, input, characters) => strip(asText(input), characters, 'end')),
  split: split(false),
  rsplit: split(true),
  splitlines: taking('', (_, input) =>
    (asText(input).match(/.*\r?\n|.+/g) ?? []).map((line) => line.replace(/\r?\n/, '')),
  ),
  startswith: hasAffix((text, affix) => text.startsWith(affix)),
  endswith: hasAffix((text, affix) => text.endsWith(affix)),
  find: taking('sub', (_, input, part) => asText(input).indexOf(asText(part))),
  count: taking('sub', (_, input, part) => asText(input).split(asText(part) || giveUp()).length - 1),
  isdigit: taking('', (_, input) => /^\p{Nd}+$/u.test(asText(input))),
  zfill: taking('width', (call, input, width) => {
    call.budget.spendText(Math.abs(asInteger(width)));
    return /^[+-]/.test(asText(input)) ? giveUp() : asText(input).padStart(asInteger(width), '0');
  }),
  replace: taking('old new count', (call, input, old, replacement, count) =>
    replace(call, asText(input), asText(old), asText(replacement), count),
  ),
  join: taking('iterable', (call, input, items) => {
    const parts = itemsOf(call, items).map((item) => (item.kind === 'string' ? piecesOf(call, item) : giveUp()));
    return joinPieces(call, separate(parts, pieceOf(input, asText(input))));
  }),
  format: (call, input) => braceFormat(call, asText(input)),
};

const LIST_METHODS: Builtins = {
  index: taking('value', (call, input, wanted) => {
    const index = itemsOf(call, input).findIndex((item) => areEqual(call, item, known(wanted)));
    return index < 0 ? giveUp() : index;
  }),
};

const get = taking('key default', (_, input, key, fallback) => {
  const value = isDynamic(input) ? input.member(asText(key)) : findEntry(asMap(input), known(key))?.value;
  return value && (!isDynamic(input) || isDefined(value)) ? value : (fallback ?? null);
});

/** The methods that leave their object as it is. */
export const METHODS: Partial<Record<Value['kind'], Builtins>> = {
  string: STRING_METHODS,
  list: LIST_METHODS,
  map: {
    get,
    items: taking('', pairsOf),
    keys: taking('', (call, input) => [...itemsOf(call, input)]),
    values: taking('', (_, input) => [...asMap(input).entries.values()].map((entry) => entry.value)),
  },
  unknown: { get },
};
