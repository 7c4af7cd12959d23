import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { entriesAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { builtinNames, isKnownPlugin } from '../../builtins/index.js';
import { changing } from '../example.js';
import { isConfigured, ownPluginNames } from './configuration.js';
import { actionKeysOf, builtinName, isFormerKeyword, isTaskAmongPlays, KEYWORDS } from './keywords.js';
import { isPinnedFrom } from './removal.js';
import { steps, type Step } from './steps.js';
import { suggesting } from './suggestion.js';

const OF_INCLUDES = new Set(
  'action args collections debugger ignore_errors loop loop_control name no_log register run_once tags timeout vars when listen'.split(
    ' ',
  ),
);
const OF_LOOPS = 'loop_var index_var label pause extended extended_allitems break_when'.split(' ');

const refusal = (owner: string, key: string): string =>
  `Ansible stops with "'${key}' is not a valid attribute for a ${owner}".`;

function ofPlayOrBlock({ node }: Step, kind: 'play' | 'block'): Diagnostic[] {
  const known = KEYWORDS[kind]();
  const advice =
    kind === 'block' ? 'A block cannot loop or register: move its tasks to a file and use include_tasks.' : '';
  return [...node.entries]
    .filter(([key]) => !known.has(key) && !isFormerKeyword(key))
    .map(([key, entry]) => ({
      ...suggesting(entry.key, key, didYouMean(key, known), `${quote(key)} is not a keyword of a ${kind}`),
      help: `${refusal(kind === 'play' ? 'Play' : 'Block', key)} ${(/^(?:loop|with_|register|until)/.test(key) && advice) || 'Check its spelling and its indentation.'}`,
    }));
}

function ofTask({ db, node, mayBeHandler }: Step): Diagnostic[] {
  const module = builtinName(actionKeysOf(node)[0]?.[0] ?? '') ?? '';
  const isStrict = !db.get(isConfigured, 'invalid_task_attribute_failed');
  const isInclude = /^include_(?:tasks|role)$/.test(module);
  const own = [...node.entries].flatMap(([key, { key: at }]): Diagnostic[] => {
    if (key.startsWith('with_')) {
      const lookup = key.slice('with_'.length);
      if (isKnownPlugin('lookup', lookup) || db.get(ownPluginNames, 'lookup').has(lookup)) return [];
      const meant = didYouMean(lookup, builtinNames('plugins', 'lookup').keys());
      const help = 'Ansible fails, because it finds no lookup plugin of that name.';
      return meant ? [{ ...suggesting(at, key, `with_${meant}`, `${quote(key)} is not a kind of loop`), help }] : [];
    }
    if (!isStrict) return [];
    if (key === 'listen' && !mayBeHandler)
      return [{ at, identity: key, message: 'Only a handler can have "listen"', help: refusal('Task', key) }];
    if (!isInclude || OF_INCLUDES.has(key) || !KEYWORDS.task().has(key)) return [];
    // They only tune `until`, and go where it goes.
    if (/^(?:retries|delay)$/.test(key) && node.entries.has('until')) return [];
    const owner = module === 'include_role' ? 'IncludeRole' : 'TaskInclude';
    const help = `${refusal(owner, key)} Put it under the argument "apply", or on a block around the include.`;
    return [{ at, identity: key, message: `${module} does not take the keyword ${quote(key)}`, help }];
  });
  const inLoop = [...entriesAt(node, 'loop_control')]
    .filter(([key]) => !OF_LOOPS.includes(key) && !KEYWORDS.task().has(key))
    .map(([key, entry]) => ({
      ...suggesting(entry.key, key, didYouMean(key, OF_LOOPS), `${quote(key)} is not a keyword of loop_control`),
      help: refusal('LoopControl', key),
    }));
  return [...own, ...inLoop];
}

function former({ db, node }: Step): Diagnostic[] {
  return [...node.entries]
    .filter(([key]) => isFormerKeyword(key) && isPinnedFrom(db, node, '2.12'))
    .map(([key, entry]) => ({
      at: entry.key,
      identity: key,
      message: `The keyword ${quote(key)} is no longer in the pinned release of ansible-core`,
      help: 'Ansible refuses to load the playbook. "become" replaces sudo and su, "check_mode: false" always_run, and import_tasks static.',
    }));
}

export default defineRule({
  id: 'ansible/unknown-keyword',
  on: steps,
  severity: 'error',
  summary: 'Each keyword of a play, block, include or loop is one that Ansible accepts there.',
  example: changing(
    'site.yml',
    '- hosts: web\n  becom: true\n  tasks:\n    - ping:\n',
    '- hosts: web\n  become: true\n  tasks:\n    - ping:\n',
  ),
  check(step, report) {
    const { kind } = step;
    if (kind === 'role' || kind === 'playbook import' || (kind === 'play' && isTaskAmongPlays(step.node))) return;
    for (const fault of [...(kind === 'task' ? ofTask(step) : ofPlayOrBlock(step, kind)), ...former(step)])
      report({ ...fault, severity: step.atLoad });
  },
});
