import { defineRule } from '../../../core/rule.js';
import { repeatedKeysIn } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { patchWith } from '../example.js';
import { patches, toolFiles } from '../projects.js';
import { isComputedKey } from '../shapes.js';

/** The branches of a template repeat keys on purpose. */
const roots = defineQuery('documents of Talos files', (db) => [
  ...db.get(patches).flatMap(({ patch }) => (patch.isComplete ? patch.roots : [])),
  ...db.get(toolFiles).map(({ root }) => root),
]);

export default defineRule({
  id: 'talos/duplicate-key',
  on: roots,
  severity: 'error',
  summary: 'No mapping has a key twice.',
  example: {
    wrong: patchWith('machine:', '  install: { disk: /dev/sda }', 'machine:', '  time: { servers: [ntp.example] }'),
    right: patchWith('machine:', '  install: { disk: /dev/sda }', '  time: { servers: [ntp.example] }'),
  },
  check(root, report) {
    for (const { name, earlier, last } of repeatedKeysIn(root).filter((each) => !isComputedKey(each.name)))
      report({
        at: last.key,
        message: `${quote(name)} is set twice`,
        help: 'The file cannot be loaded ("mapping key already defined"). Join the two.',
        related: [{ at: earlier.key, message: 'first set here' }],
        identity: name,
      });
  },
});
