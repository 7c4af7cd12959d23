import { defineRule } from '../../../core/rule.js';
import { entriesAt, itemsAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { loopOf } from '../../playbooks/actions.js';
import { changingTask } from './example.js';
import { KEYWORDS } from './keywords.js';
import { steps } from './steps.js';

export default defineRule({
  id: 'ansible/keyword-in-item',
  on: steps,
  severity: 'warning',
  summary: "No keyword of a task has slipped onto the line of its loop's last item.",
  example: changingTask(
    'debug:\n  var: item\nloop:\n  - /opt\n  - /srv tags: folders',
    'debug:\n  var: item\nloop:\n  - /opt\n  - /srv\ntags: folders',
  ),
  check({ kind, node }, report) {
    const items = kind === 'task' ? itemsAt(loopOf(node)?.value) : [];
    const [only, ...others] = entriesAt(items.at(-1));
    if (!only || others.length > 0 || items.slice(0, -1).some((item) => item.kind === 'map')) return;
    const keyword = /\S\s+(\w+)$/.exec(only[0])?.[1];
    if (keyword === undefined || !KEYWORDS.task().has(keyword) || node.entries.has(keyword)) return;
    report({
      at: only[1].key,
      message: `${quote(keyword)} is on the line of a loop item, which makes the item a mapping`,
      help: `The task gets a mapping in place of text, and has no ${quote(keyword)}. Move the keyword to a line of its own.`,
      identity: keyword,
    });
  },
});
