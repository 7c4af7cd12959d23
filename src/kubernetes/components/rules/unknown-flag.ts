import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { listOf, quote } from '../../../core/wording.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';
import { FLAGS } from '../flag-table.js';
import { flagsOf, removalOf, usualName } from '../known-flags.js';

/** More programs once had these than have them now. */
const ONCE_SHARED = new Set(['address', 'port', 'healthz-port', 'cloud-config', 'cloud-provider', 'cluster-name']);

export default defineRule({
  id: 'component/unknown-flag',
  on: components,
  severity: 'warning',
  summary: 'No extra flag is misspelt, or given to the wrong component.',
  example: {
    wrong: apiServerWith('extra_args:', '  audit-log-max-age: 30'),
    right: apiServerWith('extra_args:', '  audit-log-maxage: 30'),
  },
  check({ name: component, flags }, report) {
    if (flags.length === 0 || !Object.hasOwn(FLAGS, component)) return;
    const own = flagsOf(component);
    for (const { name: written, at } of flags) {
      const name = usualName(written);
      const isOrWasOwn = own.has(name) || ONCE_SHARED.has(name) || removalOf(component, name) !== undefined;
      if (isOrWasOwn || name.startsWith('-')) continue;
      const symptom = `It exits with "unknown flag", and the installer times out waiting for it.`;
      const owners = Object.keys(FLAGS).filter((program) => flagsOf(program).has(name));
      // Flags come and go with the releases, so one that is like no other is left alone.
      const meant = didYouMean(name, own.keys());
      if (owners.length > 0)
        report({
          at,
          message: `${quote(written)} is a flag of ${listOf(owners)}, not of ${component}`,
          help: `${symptom} Move the flag.`,
        });
      else if (meant !== undefined)
        report({
          at,
          message: `${component} has no flag ${quote(written)}; did you mean ${quote(meant)}?`,
          help: symptom,
          fix: replaceWithin(at, written, meant, 'unsafe'),
        });
    }
  },
});
