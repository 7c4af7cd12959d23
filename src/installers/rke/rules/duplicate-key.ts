import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { isEmpty, repeatedKeysIn, toPlain, type RepeatedKey } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

function describe({ name, earlier, last }: RepeatedKey): Diagnostic {
  const place = { at: last.key, related: [{ at: earlier.key, message: 'the earlier one' }] };
  const message = `${quote(name)} is written twice`;
  if (JSON.stringify(toPlain(earlier.value)) === JSON.stringify(toPlain(last.value)))
    return { ...place, severity: 'notice', message: `${message}, with the same value`, help: 'Remove one.' };
  if (isEmpty(earlier.value))
    return { ...place, severity: 'notice', message: `${message}, the first time empty`, help: 'Remove the first.' };
  if (earlier.value.kind === 'map' && last.value.kind === 'map')
    return {
      ...place,
      message,
      help: 'RKE merges most of the two blocks, while other tools keep only the last. Join them.',
    };
  const advice = name === 'address' ? 'If a new node starts here, put "- " before it.' : 'Keep one.';
  return {
    ...place,
    message: `${message}, and the earlier value is lost`,
    help: `RKE takes the last without a word. ${advice}`,
  };
}

export default defineRule({
  id: 'rke/duplicate-key',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'No mapping has the same key twice.',
  example: { wrong: clusterWith('', 'port: 22', 'port: 2222'), right: clusterWith('', 'port: 2222') },
  check({ documents: [first] }, report) {
    const repeats = first ? repeatedKeysIn(first) : [];
    // A node whose dash is missing repeats every key, which is one fault.
    const runTogether = new Set(repeats.filter(({ name }) => name === 'address').map(({ map }) => map));
    for (const repeat of repeats)
      if (repeat.name === 'address' || !runTogether.has(repeat.map)) report(describe(repeat));
  },
});
