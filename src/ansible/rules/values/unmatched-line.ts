import { defineRule } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { calls } from '../shapes/calls.js';
import { changingTask } from '../shapes/example.js';

/** The whole pattern is the name of a setting: with a value in it, one line is replaced by another on purpose. */
const SOUGHT = /^\^(?:#\??|\\s[*+?]| \*)*([A-Za-z][\w-]{2,})(?:\\s[*+]?| \*?)?=?(?:\.[*+]\$?)?$/;
const WRITTEN = /^([A-Za-z][\w-]{2,})(?: *=| +\S)/;

const setting = (sought: string): string =>
  `lineinfile:\n  path: /etc/ssh/sshd_config\n  regexp: ^${sought}\n  line: PermitRootLogin no`;

export default defineRule({
  id: 'ansible/unmatched-line',
  on: calls,
  severity: 'warning',
  summary: 'The `regexp` of `lineinfile` looks for the setting that its `line` writes.',
  example: changingTask(setting('PasswordAuthentication'), setting('PermitRootLogin')),
  check({ module, args }, report) {
    if (module !== 'lineinfile' || args.has('backrefs') || stringAt(args.get('state')?.value)?.value === 'absent')
      return;
    const [pattern, line] = ['regexp', 'line'].map((name) => stringAt(args.get(name)?.value));
    const [sought, written] = [SOUGHT.exec(pattern?.value ?? '')?.[1], WRITTEN.exec(line?.value ?? '')?.[1]];
    if (!pattern || !line || sought === undefined || written === undefined || line.value.includes(sought)) return;
    report({
      at: pattern,
      identity: `${sought} ${written}`,
      message: `The regexp looks for ${quote(sought)}, but the line sets ${quote(written)}`,
      help: `Ansible silently overwrites a line with ${sought}, and leaves an old line with ${written} in place. Look for the setting that you write.`,
      related: [{ at: line, message: 'the line' }],
    });
  },
});
