import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { stringAt, type Value } from '../../../core/value.js';
import { freeNames, parseTemplateValue, spanWithin } from '../../../formats/jinja/index.js';
import type { Db } from '../../../workspace/query.js';
import { actionOf, loopOf } from '../../playbooks/actions.js';
import { changingTask } from '../shapes/example.js';
import { steps } from '../shapes/steps.js';
import { resultsSeenAt } from './results.js';
import { filledValuesOf, soleExpression } from './written-values.js';

const SHOWS_ANYTHING = /^(?:debug|fail|assert|set_fact|set_stats|(?:include|import)_role)$/;
const TAKES_TEXT = /^(?:path|src|dest|owner|url)$/;
const KEEPS_ITEMS = /^(?:list|sort|unique|reverse|selectattr|rejectattr|flatten)$/;
/** The task provides for items of both kinds. */
const ASKS_KIND = /\bis (?:not )?(?:string|mapping)|type_debug/;

const isListOfMappings = (value: Value): boolean =>
  value.kind === 'list' && value.items.length > 0 && value.items.every(({ kind }) => kind === 'map');

/** Completes "Each item is ...", if the files show that it is a mapping. */
function kindOfItems(db: Db, keyword: string, value: Value): string | undefined {
  if (keyword === 'with_dict') return 'a mapping of key and value';
  if (!/^(?:loop|with_items|with_list)$/.test(keyword)) return undefined;
  if (value.kind !== 'string') return isListOfMappings(value) ? 'a mapping' : undefined;
  if (/\| *dict2items *\}\}$/.test(value.value)) return 'a mapping of key and value';
  const [, name, key] = /^\{\{ *(\w+)\.(files|results) *\}\}$/.exec(value.value) ?? [];
  if (name !== undefined && key !== undefined) {
    const results = resultsSeenAt(db, name, value);
    const holds =
      results.length > 0 && results.every(({ module, isLooped }) => (key === 'files' ? module === 'find' : isLooped));
    return holds
      ? key === 'files'
        ? 'a mapping with the path and more of a file'
        : 'the whole result of a round'
      : undefined;
  }
  let source = soleExpression(value);
  while (source?.type === 'filter' && KEEPS_ITEMS.test(source.name)) source = source.input;
  const values = source ? filledValuesOf(db, source) : [];
  return values.length > 0 && values.every(isListOfMappings) ? 'a mapping' : undefined;
}

const looping = (path: string): string =>
  `file:\n  path: "/home/{{ ${path} }}"\n  state: directory\nloop:\n  - name: ana`;

export default defineRule({
  id: 'ansible/whole-item',
  on: steps,
  severity: 'warning',
  summary: 'A loop item that is a mapping is not used as text.',
  example: changingTask(looping('item'), looping('item.name')),
  check({ db, kind, node }, report) {
    const loop = kind === 'task' ? loopOf(node) : undefined;
    if (!loop) return;
    const { module, args } = actionOf(node);
    const item = stringAt(node, 'loop_control', 'loop_var')?.value ?? 'item';
    if (SHOWS_ANYTHING.test(module) || !/^\w+$/.test(item) || ASKS_KIND.test(textOf(node))) return;
    const bare = new RegExp(`\\{\\{ *${item} *\\}\\}`);
    for (const [name, value] of args) {
      const match = value.kind === 'string' && !value.unsafe ? bare.exec(value.value) : null;
      if (value.kind !== 'string' || !match || (match[0] === value.value && !TAKES_TEXT.test(name))) continue;
      // In a message or a file's content, a printed mapping may be wanted.
      if (/^(?:msg|content|body|line|block|stdin)$/.test(name) || !freeNames(parseTemplateValue(value)).has(item))
        continue;
      const what = kindOfItems(db, loop.keyword, loop.value);
      if (what === undefined) return;
      report({
        at: spanWithin(value, { start: match.index, end: match.index + match[0].length }),
        identity: `${module} ${name}`,
        message: `Each ${item} of this loop is ${what}, but is used as text`,
        help: `Ansible silently writes the whole mapping there, braces and all. Read one of its keys, such as ${item}.${what.includes('path') ? 'path' : what.includes('key') ? 'key' : what.includes('round') ? 'item' : 'name'}.`,
        related: [{ at: loop.value, message: 'the loop' }],
      });
    }
  },
});
