import { replace } from '../../finding/fix.js';
import { defineRule } from '../../finding/rule.js';
import { quote } from '../../finding/wording.js';
import { folderOf } from '../../source/paths.js';
import { estates } from './estate.js';
import { changing, INI, play } from './example.js';

const MEANT_AS_FALSE = /^(?:false|no|off)$/i;

export default defineRule({
  id: 'ansible/string-boolean',
  on: estates,
  severity: 'warning',
  summary: 'A switch that is turned off in an INI inventory is a boolean, not text that counts as true.',
  example: changing(INI, '[web]\nweb1 maintenance=false\n', '[web]\nweb1 maintenance=False\n', {
    'site.yml': play('web', 'service: { name: nginx, state: stopped }\n      when: maintenance'),
  }),
  check(estate, report) {
    const sources = estate.inventories.flatMap(({ ingredients }) => ingredients.sources);
    const iniFiles = new Set(sources.filter(({ format }) => format === 'ini').map(({ file }) => file));
    for (const [name, definitions] of iniFiles.size > 0 ? estate.definitions() : []) {
      // Ansible converts its own settings.
      if (name.startsWith('ansible_')) continue;
      const suspects = definitions.flatMap(({ value }) =>
        value.kind === 'string' &&
        value.value.length <= 5 &&
        MEANT_AS_FALSE.test(value.value) &&
        iniFiles.has(value.file)
          ? [value]
          : [],
      );
      if (suspects.length === 0) continue;
      const reads = estate.playbooks.readsOf(name);
      const test = reads.find(({ testedForTruth, at }) => testedForTruth && estate.isOwn(folderOf(at.file.path)));
      // Where every read is known and none tests it bare, mixed spellings do no harm.
      const real =
        reads.length > 0
          ? undefined
          : definitions.find(({ value }) => value.kind === 'boolean' && iniFiles.has(value.file));
      const evidence = test
        ? { at: test, message: 'tested here without "| bool"' }
        : real && { at: real, message: 'a real boolean here' };
      if (!evidence) continue;
      for (const value of suspects)
        report({
          at: value,
          message: `${name} is the string ${quote(value.value)}, not a boolean, and a non-empty string counts as true`,
          help: 'In an INI inventory only True and False, with a capital, are booleans. A template takes this switch to be on, and a "when" runs its task or fails with "Conditionals must have a boolean result". Write False, or test the variable with "| bool".',
          related: [evidence],
          fix: replace(value, 'False', 'unsafe'),
        });
    }
  },
});
