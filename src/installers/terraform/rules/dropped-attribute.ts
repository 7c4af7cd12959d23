import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { groupBy } from '../../../core/collections.js';
import { misfitsOf } from '../misfits.js';
import { isShared, variablesFiles } from '../variables-file.js';
import { besideModule } from './examples.js';

export default defineRule({
  id: 'terraform/dropped-attribute',
  on: variablesFiles,
  severity: 'warning',
  summary: 'An object has only the attributes that its type names.',
  example: besideModule(
    'node',
    'object({ flavor = string, disk_size = optional(number) })',
    'node = { flavor = "m1", disksize = 80 }',
    'node = { flavor = "m1", disk_size = 80 }',
  ),
  check(variables, report) {
    if (isShared(variables)) return;
    const extras = misfitsOf(variables).filter((mismatch) => mismatch.kind === 'extra');
    // A list of like objects repeats one fault.
    const faults = groupBy(extras, ({ path, entry }) => `${path.split(/[.[]/, 1).join()} ${String(entry.key.value)}`);
    for (const [{ path, entry, unset }, ...repeats] of faults.values()) {
      const name = String(entry.key.value);
      const meant = didYouMean(name, unset);
      report({
        at: entry.key,
        severity: meant !== undefined || variables.provider ? 'warning' : 'notice',
        message: `The type of ${path} has no attribute ${quote(name)}${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
        help: 'Terraform silently drops it, so it has no effect. Correct it, remove it, or add it to the type.',
        related: repeats.map((repeat) => ({ at: repeat.entry.key, message: 'dropped here too' })),
        fix: meant === undefined ? undefined : replaceWithin(entry.key, name, meant, 'unsafe'),
      });
    }
  },
});
