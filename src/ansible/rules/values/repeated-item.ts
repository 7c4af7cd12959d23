import { groupBy } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { isSecretName } from '../../../core/secrets.js';
import { textOf } from '../../../core/source-file.js';
import { valueAt, walk, type ListValue, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { changing, GROUP_VARS } from '../example.js';
import { namedValues } from './variables.js';

/** Lists in which order counts, so that an item may come again. */
const SEQUENCE =
  /arg[sv]|command|cmd|options|opts|flags|lines|params|entrypoint|script|steps|rules|config|raw|nested|together/i;
const IDENTIFIERS = ['id', 'uid', 'vmid', 'hostname', 'mac', 'macaddress', 'name'];
/** With fewer entries, nothing shows that the others differ by design. */
const FEWEST_ENTRIES = 4;

const lists = defineQuery('lists in variables and tasks', (db) => {
  const found = new Map<ListValue, string>();
  for (const { name, value: root } of db.get(namedValues))
    walk(root, (value, entry) => {
      if (value.kind === 'list' && value.items.length > 1) found.set(value, String(entry?.key.value ?? name));
    });
  return [...found].map(([list, name]) => ({ list, name }));
});

const textOfScalar = (value: Value | undefined): string | undefined =>
  value?.kind === 'string' || value?.kind === 'number' ? String(value.value) : undefined;

/** The items that share a key, if all the others differ. */
function onlyRepeat(items: readonly Value[], keyOf: (item: Value) => string | undefined): readonly Value[] {
  const groups = [...groupBy(items, keyOf).values()];
  const [repeat = [], ...more] = groups.filter(({ length }) => length > 1);
  const isWhole = groups.flat().length === items.length;
  // An alias repeats on purpose.
  return isWhole && more.length === 0 && new Set(repeat.map(({ start }) => start)).size === repeat.length ? repeat : [];
}

/** A line that was copied and not edited lies right under its original. Elsewhere a repeat is mostly harmless. */
function ofItems({ items }: ListValue, name: string): Diagnostic | undefined {
  const [first, second] = onlyRepeat(items, (item) => (item.kind === 'string' ? item.value : undefined));
  if (!first || !second || SEQUENCE.test(name) || items[items.indexOf(first) + 1] !== second) return undefined;
  if (!/\{\{|\d|[./]/.test(textOf(first)) || !/\w{2}/.test(textOf(first))) return undefined;
  return {
    at: second,
    identity: `${name} ${textOfScalar(first) ?? ''}`,
    message: `${name} lists the same item twice in a row`,
    help: 'If the line was copied and not edited, the item that was meant is missing. Correct it or remove it.',
    related: [{ at: first, message: 'the first' }],
  };
}

function ofEntries({ items }: ListValue, name: string): Diagnostic | undefined {
  if (items.length < FEWEST_ENTRIES || items.some(({ kind }) => kind !== 'map')) return undefined;
  for (const key of IDENTIFIERS) {
    const repeat = onlyRepeat(items, (item) => textOfScalar(valueAt(item, key)));
    const [first, second] = repeat.map((item) => valueAt(item, key));
    const text = textOfScalar(first) ?? '';
    if (!first || !second || first.start === second.start || items.length - repeat.length < 2 || text === '') continue;
    // Many lists name one thing twice on purpose: a user for two databases, a package for two states.
    if (
      key === 'name' &&
      !repeat.every((item) => item.kind === 'map' && item.entries.size === 2 && item.entries.has('value'))
    )
      continue;
    return {
      at: second,
      identity: `${name} ${key} ${text}`,
      message: `${repeat.length} entries of ${name} have the ${key} ${quote(text)}, while the others each have their own`,
      help: 'If an entry was copied and not edited, one of them silently replaces the other. Give each its own.',
      related: [{ at: first, message: 'the first' }],
    };
  }
  return undefined;
}

export default defineRule({
  id: 'ansible/repeated-item',
  on: lists,
  severity: 'warning',
  summary: 'A list whose items all differ has no copy that was left unedited.',
  example: changing(
    GROUP_VARS,
    'backends:\n  - app1.example.org\n  - app1.example.org\n',
    'backends:\n  - app1.example.org\n  - app2.example.org\n',
  ),
  check({ list, name }, report) {
    const fault = isSecretName(name) ? undefined : (ofItems(list, name) ?? ofEntries(list, name));
    if (fault) report(fault);
  },
});
