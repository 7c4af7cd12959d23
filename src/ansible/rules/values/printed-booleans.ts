import { textOf } from '../../../core/source-file.js';
import { stringAt, valueAt, type Value } from '../../../core/value.js';
import { defineQuery } from '../../../workspace/query.js';
import { listed, loopOf } from '../../playbooks/actions.js';
import { calls } from '../shapes/calls.js';

const WRITES_LINE: Readonly<Record<string, string>> = { lineinfile: 'line', replace: 'replace', blockinfile: 'block' };

/** Each unquoted yes, no, on or off in a loop's items that the task prints into a line of a file. */
export const printedBooleans = defineQuery('booleans that a loop writes as text', (db): ReadonlySet<Value> => {
  const printed = db.get(calls).flatMap(({ module, args, node }) => {
    const text = stringAt(args.get(WRITES_LINE[module] ?? '')?.value)?.value;
    const loop = text === undefined ? undefined : loopOf(node);
    if (text === undefined || !loop) return [];
    return [...text.matchAll(/\{\{ *item(?:\.(\w+)|\['(\w+)'\]) *\}\}/g)].flatMap(([, dotted, key = dotted ?? '']) =>
      loop.keyword === 'with_dict' && key === 'value' && loop.value.kind === 'map'
        ? [...loop.value.entries.values()].map(({ value }) => value)
        : listed(loop.value).flatMap((item) => valueAt(item, key) ?? []),
    );
  });
  return new Set(printed.filter((value) => value.kind === 'boolean' && /^(?:yes|no|on|off)$/i.test(textOf(value))));
});
