import { groupBy } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { isScalar, stringAt, valueAt, walk, type ListValue, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { changing, GROUP_VARS } from '../example.js';
import { sameValue } from '../same-value.js';
import { loadedDocuments } from '../references/documents.js';

const IDENTIFYING_KEYS = ['id', 'hostname'];
/** They make another entry of one name, as a DNS record's type does. */
const QUALIFIERS = ['type', 'state', 'when', 'domain', 'zone', 'port', 'path'];
/** A package that is listed twice does no harm. A variable or a server more likely stands where another was meant. */
const STANDS_FOR_ONE_THING = /^\{\{ *[\w.]+ *\}\}$|^\w+:\/\/\S+$|^\d+(?:\.\d+){3}(?::\d+)?$/;

function sharedNames({ items }: ListValue, list: string): Diagnostic[] {
  const key = IDENTIFYING_KEYS.find((each) => items.every((item) => valueAt(item, each)));
  if (key === undefined) return [];
  const textAt = (item: Value, name: string): string => {
    const value = valueAt(item, name);
    return value && isScalar(value) ? String(value.value) : String(value?.start);
  };
  const groups = [
    ...groupBy(items, (item) => [key, ...QUALIFIERS].map((name) => textAt(item, name)).join('\0')).values(),
  ];
  const repeated = groups.filter(({ length }) => length > 1);
  // Where many entries share a value, the key is not what tells them apart.
  if (repeated.length !== 1 || groups.length < 3) return [];
  return repeated.flatMap(([first, ...later]) =>
    later
      .filter((item) => !sameValue(item, first))
      .map((item) => ({
        at: valueAt(item, key) ?? item,
        message: `Two different entries of ${quote(list)} have the ${key} ${quote(textAt(item, key))}`,
        help: `Every other entry has its own ${key}, so one of these probably replaces the other. If this one was copied, give it its own ${key}.`,
        related: [{ at: valueAt(first, key) ?? first, message: 'the first one' }],
        identity: `${list} ${textAt(item, key)}`,
      })),
  );
}

function repeatedNeighbours({ items }: ListValue, list: string): Diagnostic[] {
  const textOf = (item: Value | undefined): string | undefined =>
    (item?.kind === 'map' && item.entries.size === 1 ? stringAt([...item.entries.values()][0]?.value) : stringAt(item))
      ?.value;
  const isCommand = /^(?:argv|args|arguments|command|cmd)$/.test(list);
  return items.flatMap((item, index) => {
    const [text, previous] = [textOf(item), items[index - 1]];
    if (isCommand || !previous || text === undefined || !STANDS_FOR_ONE_THING.test(text)) return [];
    // Items side by side on one line are a tuple.
    if (!sameValue(item, previous) || !item.file.text.slice(previous.start, item.start).includes('\n')) return [];
    return {
      at: item,
      message: `${quote(list)} has ${quote(text)} twice in a row`,
      help: 'Ansible accepts this silently. If the line was copied to add another item, that item is missing; if not, remove it.',
      related: [{ at: previous, message: 'the first one' }],
      identity: `${list} ${text}`,
    };
  });
}

const servers = (last: number): string => `ntp_servers:\n  - 10.0.0.1\n  - 10.0.0.${last}\n`;

export default defineRule({
  id: 'ansible/duplicate-item',
  on: loadedDocuments,
  severity: 'warning',
  summary: 'No item of a list was copied and left unchanged.',
  example: changing(GROUP_VARS, servers(1), servers(2)),
  check(root, report) {
    walk(root, (list, entry) => {
      if (list.kind !== 'list' || list.items.length < 2 || !entry) return;
      const name = String(entry.key.value);
      for (const finding of [...sharedNames(list, name), ...repeatedNeighbours(list, name)]) report(finding);
    });
  },
});
