import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { stringAt } from '../../../core/value.js';
import { builtinNames } from '../../builtins/index.js';
import { calls } from '../shapes/calls.js';
import { changingTask } from '../shapes/example.js';

/** The owner can read, and nobody may do more than those before them. */
function isUsual(mode: number): boolean {
  const [owner = 0, group = 0, others = 0] = [6, 3, 0].map((shift) => (mode >> shift) & 7);
  return owner >= 4 && (group & ~owner) === 0 && (others & ~owner) === 0 && (others & ~group & 2) === 0;
}

export default defineRule({
  id: 'ansible/decimal-mode',
  on: calls,
  severity: 'error',
  summary: 'A file mode is not read as a decimal number.',
  example: changingTask('file:\n  path: /srv/www\n  mode: 755', 'file:\n  path: /srv/www\n  mode: "0755"'),
  check({ args, atLoad, isOfCollection, module }, report) {
    // Elsewhere, a mode need not be a file's.
    if (isOfCollection && !builtinNames('arguments', module).has('seuser')) return;
    for (const name of ['mode', 'directory_mode']) {
      const value = args.get(name)?.value;
      const written = value?.kind === 'number' ? textOf(value) : '';
      if (value?.kind !== 'number' || !/^[1-7][0-7]{2,3}$/.test(written)) continue;
      // 420 and 511 are 0644 and 0777, as a program writes them.
      if (!isUsual(parseInt(written, 8)) || (value.value < 0o1000 && isUsual(value.value))) continue;
      const meant = written.padStart(4, '0');
      // 644 gives 1204, with which root and the other users can still read the file.
      const staysReadable =
        written === '644' && name === 'mode' && (stringAt(args.get('owner')?.value)?.value ?? 'root') === 'root';
      report({
        at: value,
        severity: isOfCollection || staysReadable ? 'warning' : atLoad,
        identity: `${name} ${written}`,
        message: `The ${name} ${written} is a decimal number, and sets the permissions ${value.value.toString(8).padStart(4, '0')}`,
        help: `Ansible silently uses the number as it is. Write "${meant}", in quotes.`,
        fix: replace(value, `"${meant}"`, 'unsafe'),
      });
    }
  },
});
