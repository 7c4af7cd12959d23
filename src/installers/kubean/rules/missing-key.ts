import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { entriesAt, isEmpty, valueAt } from '../../../core/value.js';
import { hostsWith, soundCluster } from '../examples.js';
import { references, VARIABLES_KEY } from '../model.js';

const FIELDS = ['data', 'stringData', 'binaryData'];

export default defineRule({
  id: 'kubean/missing-key',
  on: references,
  severity: 'error',
  summary: "A ConfigMap or Secret that kubean's job mounts has the key that the job reads.",
  example: {
    given: soundCluster(),
    wrong: hostsWith('ansible_host: 10.0.0.11', 'hosts.yaml'),
    right: hostsWith('ansible_host: 10.0.0.11'),
  },
  check({ field, kind, name, key, target }, report) {
    if (!target || target.isPatched || key === undefined) return;
    const fields = FIELDS.map((each) => valueAt(target.root, each));
    if (fields.some((value) => !isEmpty(value) && value?.kind !== 'map')) return;
    const entries = new Map(fields.flatMap((value) => [...entriesAt(value)]));
    const found = entries.get(key);
    const subject = `${kind} ${quote(name.value)}`;
    const related = [{ at: name, message: `${field} names it here` }];
    if (found) {
      // A script may fill a Secret in, and a cluster may need no variables.
      if (kind !== 'Secret' && key !== VARIABLES_KEY && isEmpty(found.value))
        report({
          at: found.key,
          message: `${quote(key)} is empty in ${subject}`,
          help: 'The job gets an empty file. Indent the text beneath the key.',
          related,
        });
      return;
    }
    const other = entries.size === 1 ? [...entries.keys()][0] : didYouMean(key, entries.keys());
    const at = entries.get(other ?? '')?.key;
    report({
      at: at ?? target,
      message: `${subject} has no key ${quote(key)}${other === undefined ? '' : `, only ${quote(other)}`}`,
      help: `The operator checks only that the object exists; the job then finds no file to read. Name the key ${quote(key)}.`,
      related,
      fix: at && other !== undefined ? replaceWithin(at, other, key, 'unsafe') : undefined,
    });
  },
});
