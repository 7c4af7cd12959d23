import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { hasTemplate } from '../../../formats/jinja/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { loopOf, playbookIndex } from '../../playbooks/index.js';
import { changingTask } from '../shapes/example.js';
import { isPinnedFrom } from '../shapes/removal.js';
import { steps } from '../shapes/steps.js';
import { variablesByName } from '../values/variables.js';

const OVER_ITEMS = /^(?:loop|with_(?:items|dict|list|flattened|indexed_items))$/;

const FEWEST_FOR_A_HABIT = 5;

/** Releases before 2.2 took a bare name for the variable, and a repository that mostly does so was written for them. */
const isHabit = defineQuery('bare loop variables are the habit', (db): boolean => {
  const texts = db.get(steps).flatMap(({ kind, node }) => {
    const { keyword = '', value } = (kind === 'task' && loopOf(node)) || {};
    return value?.kind === 'string' && keyword !== 'loop' && OVER_ITEMS.test(keyword) ? [value.value] : [];
  });
  const bare = texts.filter((text) => !hasTemplate(text)).length;
  return bare >= FEWEST_FOR_A_HABIT && bare * 2 > texts.length;
});

export default defineRule({
  id: 'ansible/bare-loop-variable',
  on: steps,
  severity: 'warning',
  summary: 'A loop over a variable has it in braces.',
  example: changingTask(
    'debug:\n  var: item\nwith_items: group_names',
    'debug:\n  var: item\nwith_items: "{{ group_names }}"',
  ),
  check({ db, kind, node }, report) {
    const { keyword = '', value } = (kind === 'task' && loopOf(node)) || {};
    if (value?.kind !== 'string' || !OVER_ITEMS.test(keyword)) return;
    const name = /^([A-Za-z_]\w*)(?:[.[][\w.'[\]]+)?(?: *\|[^{}"]+)?$/.exec(value.value)?.[1];
    if (name === undefined) return;
    // One word may be meant as the one item, where the loop takes that.
    const takesText = /items|list|flattened/.test(keyword);
    const isVariable =
      /^(?:groups|group_names|ansible_\w+|play_hosts)$/.test(name) ||
      db
        .get(variablesByName)
        .get(name)
        ?.some((each) => each.value.kind !== 'boolean') === true ||
      db.get(playbookIndex).assignmentsOf(name).length > 0;
    if (takesText && !isVariable) return;
    const isForOldRelease = keyword !== 'loop' && db.get(isHabit) && !isPinnedFrom(db, value, '2.2');
    report({
      at: value,
      severity: isForOldRelease ? 'notice' : 'warning',
      identity: value.value,
      message: `${keyword} gets the text ${quote(value.value)}, not the variable`,
      help: `${takesText ? 'The task silently runs once, with that text as its item' : 'The task fails, because text has no items'}. Put the variable in braces.`,
      fix: replace(value, `"{{ ${value.value} }}"`, 'unsafe'),
    });
  },
});
