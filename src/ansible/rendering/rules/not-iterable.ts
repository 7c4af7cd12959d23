import { CORE_2_19 } from '../../release/index.js';
import { wasTextBefore219 } from '../../templating/index.js';
import { judged, verdictOn, type Verdict } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { kindOf, quote } from '../../../core/wording.js';
import { textOf } from '../../../core/source-file.js';
import { INVENTORY, PLAYBOOK, variables } from '../examples.js';
import { loopFaults, type FailingLoop } from '../model.js';

function verdictFor({ value, isBeaten, release }: FailingLoop): Verdict {
  if (isBeaten) return { severity: 'warning', doubt: 'A command that passes it with -e is not affected.' };
  if (!release || !wasTextBefore219(value)) return { severity: 'error' };
  return (
    verdictOn(release, { since: CORE_2_19 }) ?? {
      severity: 'warning',
      doubt: 'That starts with ansible-core 2.19; the pinned release makes it text, and loops over its characters.',
    }
  );
}

export default defineRule({
  id: 'template/not-iterable',
  on: loopFaults,
  severity: 'error',
  summary: 'What a manifest template loops over is a list or a mapping.',
  example: { given: { ...INVENTORY, ...PLAYBOOK }, wrong: variables('zones:'), right: variables('zones: []') },
  check(loop, report) {
    const { value, loopAt } = loop;
    const diagnostic = {
      at: value,
      message: `A template loops over ${quote(textOf(loopAt))}, but it is ${kindOf(value)}`,
      help: 'The template task fails with "object is not iterable". Give it a list; an empty one is written [].',
      related: [{ at: loopAt, message: 'The loop is here' }],
    };
    report(judged(diagnostic, verdictFor(loop)));
  },
});
