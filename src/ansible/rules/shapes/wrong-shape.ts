import { memoize } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import type { SourceFile } from '../../../core/source-file.js';
import { itemsAt, stringAt, type MapValue, type Value } from '../../../core/value.js';
import { kindOf, quote } from '../../../core/wording.js';
import { BLOCK_SECTIONS, mapsIn } from '../../playbooks/actions.js';
import { documentOf } from '../../playbooks/files.js';
import { changing } from '../example.js';
import { actionKeysOf, isTaskAmongPlays } from './keywords.js';
import { isPinnedFrom } from './removal.js';
import { isPlaybookImport, steps, TASK_LISTS } from './steps.js';

const LISTS: Readonly<Record<string, readonly string[]>> = { play: [...TASK_LISTS, 'roles'], block: BLOCK_SECTIONS };
const isOneOf = ({ kind }: Value, ...kinds: readonly Value['kind'][]): boolean =>
  ['null', 'unknown', ...kinds].includes(kind);

const tasksAmongPlays = memoize((file: SourceFile) =>
  mapsIn(itemsAt(documentOf(file))).filter((node) => !isPlaybookImport(node) && isTaskAmongPlays(node)),
);

const openingOf = (node: MapValue): Value => [...node.entries.values()][0]?.key ?? node;

/** One finding for all in a playbook, at the first. */
function ofTaskAmongPlays(node: MapValue): Diagnostic | undefined {
  const all = tasksAmongPlays(node.file);
  if (all[0] !== node) return undefined;
  return {
    at: openingOf(node),
    identity: 'hosts',
    message: 'This task stands among the plays',
    help: 'Ansible refuses to load the playbook, with "is not a valid attribute for a Play". Indent it under the "tasks" of a play.',
    related: all.slice(1).map((other) => ({ at: openingOf(other), message: 'So does this one' })),
    instances: all.map((each) => stringAt(each, 'name')?.value ?? actionKeysOf(each)[0]?.[0] ?? ''),
  };
}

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
    if (kind === 'play' && isTaskAmongPlays(node)) {
      const fault = ofTaskAmongPlays(node);
      if (fault) report({ ...fault, severity });
      return;
    }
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
