import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { playbookIndex } from '../../playbooks/index.js';
import { changing } from '../example.js';
import { KEYWORDS } from './keywords.js';
import { steps } from './steps.js';
import { suggesting } from './suggestion.js';

const OF_OTHERS =
  /^(?:vars_files|vars_prompt|gather_facts|(?:pre_|post_)?tasks|handlers|serial|(?:tasks|vars|defaults)_from|loop|loop_control|with_(?:items|dict)|notify|register)$/;
const COMMON = 'when tags vars become become_user delegate_to environment ignore_errors run_once'.split(' ');
const role = (line: string): string => `- hosts: web\n  roles:\n    - role: acme.web.nginx\n      ${line}\n`;

export default defineRule({
  id: 'ansible/keyword-as-parameter',
  on: steps,
  severity: 'warning',
  summary: 'A key of a role entry that looks like a keyword is one.',
  example: changing('site.yml', role('whn: use_nginx'), role('when: use_nginx')),
  check({ db, kind, node }, report) {
    if (kind !== 'role') return;
    for (const [key, entry] of node.entries) {
      if (KEYWORDS.role().has(key)) continue;
      const meant = didYouMean(key, COMMON, 1);
      if ((!meant && !OF_OTHERS.test(key)) || db.get(playbookIndex).readsOf(key).length > 0) continue;
      report({
        ...suggesting(entry.key, key, meant, `${quote(key)} is not a keyword of a role entry, so it has no effect`),
        help: `Ansible silently passes it to the role as a variable. ${meant ? 'Correct its spelling.' : 'Move it to the play, or call the role from a task with include_role.'}`,
      });
    }
  },
});
