import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { stringAt } from '../../../core/value.js';
import { calls } from '../shapes/calls.js';
import { changingTask } from '../shapes/example.js';

const directory = (mode: string): string =>
  `file:\n  path: /srv/www\n  state: directory\n  owner: www\n  mode: "${mode}"`;

export default defineRule({
  id: 'ansible/closed-directory',
  on: calls,
  severity: 'warning',
  summary: 'The mode of a directory lets its owner enter it.',
  example: changingTask(directory('0644'), directory('0755')),
  check({ module, args }, report) {
    const [state, owner, mode] = ['state', 'owner', 'mode'].map((name) => args.get(name)?.value);
    if (module !== 'file' || stringAt(state)?.value !== 'directory' || !mode) return;
    // Root enters any directory.
    if (owner?.kind !== 'string' || /^(?:root|0)$/.test(owner.value)) return;
    const written = mode.kind === 'string' ? mode.value : textOf(mode);
    if (!(mode.kind === 'string' ? /^0?[46][046]{2}$|^u=rw?(?:,[go]+=r?w?)*$/ : /^0[46][046]{2}$/).test(written))
      return;
    report({
      at: mode,
      identity: written,
      message: 'This mode has no "x", so the owner of the directory cannot enter it',
      help: 'Ansible reports success, and programs that run as the owner fail with "Permission denied". Use "0755", "0750" or "0700".',
    });
  },
});
