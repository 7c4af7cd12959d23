import { defineRule } from '../../../core/rule.js';
import { itemsAt, type Value } from '../../../core/value.js';
import { kindOf, quote } from '../../../core/wording.js';
import { BLOCK_SECTIONS } from '../../playbooks/actions.js';
import { changing } from '../example.js';
import { isPinnedFrom } from './removal.js';
import { steps, TASK_LISTS } from './steps.js';

const LISTS: Readonly<Record<string, readonly string[]>> = { play: [...TASK_LISTS, 'roles'], block: BLOCK_SECTIONS };
const isOneOf = ({ kind }: Value, ...kinds: readonly Value['kind'][]): boolean =>
  ['null', 'unknown', ...kinds].includes(kind);

export default defineRule({
  id: 'ansible/wrong-shape',
  on: steps,
  severity: 'error',
  summary: 'Tasks and roles are lists, variables are mappings, a play has hosts, and a task has at most one loop.',
  example: changing('site.yml', '- hosts: web\n  tasks:\n    ping:\n', '- hosts: web\n  tasks:\n    - ping:\n'),
  check({ db, kind, node, atLoad: severity }, report) {
    const say = (at: Value, identity: string, message: string, advice: string): void => {
      report({ at, identity, message, severity, help: `Ansible refuses to load the playbook. ${advice}` });
    };
    for (const name of LISTS[kind] ?? []) {
      const entry = node.entries.get(name);
      if (entry && !isOneOf(entry.value, 'list'))
        say(
          entry.key,
          name,
          `${quote(name)} is ${kindOf(entry.value)}, but must be a list`,
          'Start each item with "- ".',
        );
      const text = name === 'roles' ? undefined : itemsAt(entry?.value).find((item) => item.kind === 'string');
      if (text) say(text, `${name} item`, 'This task is text, but must be a mapping', 'Put ": " after the module.');
    }
    const vars = node.entries.get('vars');
    if (vars && !isOneOf(vars.value, 'map') && (vars.value.kind !== 'list' || isPinnedFrom(db, node, '2.18')))
      say(
        vars.key,
        'vars',
        `"vars" is ${kindOf(vars.value)}, but must be a mapping`,
        'Write "name: value" on each line.',
      );
    const [first, second] = [...node.entries].filter(([key]) => key === 'loop' || key.startsWith('with_'));
    if (kind === 'task' && first && second?.[0].startsWith('with_'))
      say(
        second[1].key,
        'loops',
        `This task has two loops, ${first[0]} and ${second[0]}`,
        'It says "duplicate loop in task". Keep one.',
      );
    const [opening] = node.entries.values();
    // A misspelt `hosts` or `import_playbook` is an unknown keyword.
    if (kind === 'play' && opening && ![...node.entries.keys()].some((key) => /^h.{3,5}$|playbook$/i.test(key)))
      say(
        opening.key,
        'hosts',
        'This play has no "hosts"',
        'Name its hosts, or look for a "-" too many or a task that is indented too little.',
      );
  },
});
