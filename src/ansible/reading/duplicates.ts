import { quote } from '../../core/wording.js';
import { walk, type Value } from '../../core/value.js';
import type { AnsibleSettings } from '../settings.js';
import type { Notes } from './notes.js';

/** With `duplicate_dict_key = error`, a repeated key is fatal in YAML. JSON is not affected. */
export function refuseDuplicateKeys(root: Value, settings: AnsibleSettings, notes: Notes): void {
  if (!settings.rejectsDuplicateKeys || /^\s*\{/.test(root.file.text)) return;
  walk(root, (value) => {
    if (value.kind !== 'map') return;
    for (const { key } of value.replaced ?? [])
      notes.refusals.push({
        kind: 'invalid-structure',
        at: value.entries.get(String(key.value))?.key ?? key,
        message: `The key ${quote(String(key.value))} is repeated, and ansible.cfg makes that an error`,
        help: 'With duplicate_dict_key = error Ansible stops at "Found duplicate mapping key". Merge the two entries.',
        related: [{ at: key, message: 'first written here' }],
      });
  });
}
