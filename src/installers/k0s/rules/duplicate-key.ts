import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { repeatedKeysIn } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { hostWith } from '../example.js';
import { k0sConfigs } from '../files.js';

export default defineRule({
  id: 'k0s/duplicate-key',
  on: k0sConfigs,
  severity: 'error',
  summary: 'No mapping has the same key twice.',
  example: { wrong: hostWith('noTaints: true', 'noTaints: false'), right: hostWith('noTaints: true') },
  check({ documents, cluster }, report) {
    for (const document of documents) {
      for (const [map, [{ name, earlier, last }]] of groupBy(repeatedKeysIn(document), (repeat) => repeat.map))
        report({
          at: last.key,
          // Only k0sctl's own document is certain to be read strictly.
          severity: document === cluster ? 'error' : 'warning',
          message: `${quote(name)} is written twice`,
          help: `The file is refused ("already set"). ${map.entries.has('role') ? 'If a new host starts here, put "- " before it.' : 'Join the two, or remove one.'}`,
          related: [{ at: earlier.key, message: 'the earlier one' }],
        });
    }
  },
});
