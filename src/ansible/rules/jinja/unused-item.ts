import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { entriesAt, stringAt, walk, type MapValue, type Value } from '../../../core/value.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { actionOf, BLOCK_SECTIONS, loopOf } from '../../playbooks/actions.js';
import { ownPlays, taskFiles } from '../../playbooks/run-files.js';
import { changingTask } from '../shapes/example.js';
import { steps, TASK_LISTS } from '../shapes/steps.js';
import { roleParameters, writtenVariables } from '../values/variables.js';

const HOLDS_STEPS = new Set<string>([...TASK_LISTS, ...BLOCK_SECTIONS, 'roles']);

function wordsIn(root: Value): string[] {
  const texts: string[] = [];
  walk(root, (value, entry) => {
    texts.push(String(entry?.key.value ?? ''), value.kind === 'string' ? value.value : '');
  });
  return texts.join(' ').match(/\w+/g) ?? [];
}

const readersByName = defineQuery('variables by the words in their templates', (db) =>
  groupBy(
    [...db.get(writtenVariables), ...db.get(roleParameters)].flatMap(({ name, value }) => {
      const words: string[] = [];
      walk(value, (each) => {
        if (each.kind === 'string' && each.value.includes('{')) words.push(...wordsIn(each));
      });
      return [...new Set(words)].map((word) => ({ word, name }));
    }),
    ({ word }) => word,
  ),
);

/** A variable is evaluated where it is read, so it can read the item of the reader's loop. */
const namesReading = defineQuery('names that lead to a loop variable', (db, item: string) => {
  const names = new Set([item, 'ansible_loop']);
  for (const read of names) for (const { name } of db.get(readersByName).get(read) ?? []) names.add(name);
  return names;
});

const filesByTask = defineQuery('files by the task that names them', (db) =>
  groupBy(db.get(taskFiles), ({ node }) => node),
);

/** The blocks, imports and plays whose keywords each looping task inherits. */
const surroundings = defineQuery('what encloses each loop', (db) =>
  groupBy(
    db
      .get(ownPlays)
      .flatMap((play) =>
        play.run.tasks.flatMap(({ node, enclosing }) =>
          loopOf(node) ? [{ node, around: [play.node, ...enclosing.map((frame) => frame.node)] }] : [],
        ),
      ),
    ({ node }) => node,
  ),
);

function mayReadElsewhere(db: Db, node: MapValue, item: string): boolean {
  const templates = (db.get(filesByTask).get(node) ?? []).filter(({ kind }) => kind === 'template');
  if (actionOf(node).module.endsWith('template') && templates.length === 0) return true;
  if (templates.some(({ reference }) => reference.state !== 'found')) return true;
  const blocks = db
    .get(steps)
    .flatMap(({ kind, node: each }) =>
      kind === 'block' && each.file === node.file && each.start < node.start && node.end <= each.end ? [each] : [],
    );
  const inherited = [...blocks, ...(db.get(surroundings).get(node) ?? []).flatMap(({ around }) => around)]
    .flatMap((each) => [...entriesAt(each)])
    .flatMap(([key, { value }]) => (HOLDS_STEPS.has(key) ? [] : wordsIn(value)));
  const rendered = templates.flatMap(({ reference }) =>
    reference.state === 'found' ? (reference.target.text.match(/\w+/g) ?? []) : [],
  );
  const own = [...node.entries].flatMap(([key, { value }]) => (key === 'loop_control' ? [] : wordsIn(value)));
  const names = db.get(namesReading, item);
  return [...own, ...inherited, ...rendered].some((word) => names.has(word));
}

const enabling = (name: string): string => `service:\n  name: ${name}\n  enabled: true\nloop: [nginx, cron]`;

export default defineRule({
  id: 'ansible/unused-item',
  on: steps,
  severity: 'warning',
  summary: 'A task that loops over a list of several items reads the item.',
  example: changingTask(enabling('nginx'), enabling('"{{ item }}"')),
  check({ db, kind, node }, report) {
    const loop = kind === 'task' ? loopOf(node) : undefined;
    // A loop over a variable may serve as a condition: the task runs only if there are items.
    if (
      loop?.value.kind !== 'list' ||
      loop.value.items.length < 2 ||
      !/^(?:loop|with_(?:items|list))$/.test(loop.keyword)
    )
      return;
    const { module, args } = actionOf(node);
    const item = stringAt(node, 'loop_control', 'loop_var')?.value ?? 'item';
    // An include hands the item on, and numbers may only count the rounds.
    if (/^(?:include|import_)/.test(module) || loop.value.items.every(({ kind }) => kind === 'number')) return;
    // A command may give another answer in each round, such as a new password.
    if (node.entries.has('register') && /^(?:command|shell|raw|script|uri|tempfile)$/.test(module)) return;
    if (!/^\w+$/.test(item) || stringAt(node, 'loop_control', 'index_var')) return;
    if ([...args.values()].some((value) => wordsIn(value).includes(item)) || mayReadElsewhere(db, node, item)) return;
    report({
      at: node.entries.get(loop.keyword)?.key ?? loop.value,
      identity: `${module} ${stringAt(node, 'name')?.value ?? ''}`,
      message: `This task loops over ${loop.value.items.length} items, but never reads ${item}`,
      help: `It silently does the same thing in each round. Put "{{ ${item} }}" where the items belong, or remove the loop.`,
    });
  },
});
