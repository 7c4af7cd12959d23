import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { stringAt, type MapValue, type StringValue } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { actionOf, loopOf, textArgument } from '../../playbooks/actions.js';
import { changing } from '../example.js';
import { steps } from '../shapes/steps.js';

interface Named {
  readonly node: MapValue;
  readonly name: string;
  /** The package, service or file that it works on. */
  readonly subject: StringValue;
}

const SHORTEST_WORD = 3;

/** All that a task does, so without its name, its tags and the name of its result. */
function workOf({ node }: Named): string {
  const doing = [...node.entries].filter(([key]) => !/^(?:name|tags|register)$/.test(key));
  return [node.file.path, ...doing.map(([key, { value }]) => `${key} ${textOf(value).trim()}`)].join('\0');
}

/** The one word that the name of `copy` has in place of a word that is the subject of both. */
function changedWord(original: Named, copy: Named): string | undefined {
  const [before = [], after = []] = [original, copy].map(({ name }) => name.toLowerCase().split(/\s+/));
  const [index = -1, ...more] = before.flatMap((word, at) => (word === after[at] ? [] : [at]));
  const [old = '', word = ''] = [before[index], after[index]];
  const subject = copy.subject.value.toLowerCase();
  if (before.length !== after.length || more.length > 0 || old.length < SHORTEST_WORD) return undefined;
  return subject.split('/').at(-1) === old && !subject.includes(word) ? word : undefined;
}

const copies = defineQuery('tasks that repeat another', (db) => {
  const named = db.get(steps).flatMap(({ kind, node }): Named[] => {
    const name = kind === 'task' && !loopOf(node) ? stringAt(node, 'name')?.value : undefined;
    const subject = name === undefined ? undefined : textArgument(actionOf(node), 'name', 'pkg', 'path', 'dest');
    return name === undefined || !subject ? [] : [{ node, name, subject }];
  });
  const alike = [...groupBy(named, ({ node, subject }) => `${node.file.path}\0${subject.value}`).values()];
  return alike
    .flatMap((same) => (same.length > 1 ? [...groupBy(same, workOf).values()] : []))
    .flatMap(([original, ...others]) =>
      others.flatMap((copy) => {
        const word = changedWord(original, copy);
        return word === undefined ? [] : [{ original, copy, word }];
      }),
    );
});

const installing = (second: string): string =>
  `- hosts: web\n  tasks:\n    - name: Install curl\n      package: { name: curl }\n    - name: Install rsync\n      package: { name: ${second} }\n`;

export default defineRule({
  id: 'ansible/copied-task',
  on: copies,
  severity: 'warning',
  summary: 'A task that was copied and given another name does not still do the work of the original.',
  example: changing('site.yml', installing('curl'), installing('rsync')),
  check({ original, copy, word }, report) {
    report({
      at: copy.subject,
      identity: copy.name,
      message: `The name of this task says ${quote(word)}, but it does the same as an earlier task`,
      help: 'It looks copied, with only its name changed. Ansible reports success, and the work that the name describes is never done.',
      related: [{ at: original.subject, message: 'the earlier task' }],
    });
  },
});
