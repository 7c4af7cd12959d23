import { groupBy } from '../../core/collections.js';
import type { Located } from '../../core/diagnostic.js';
import { replace } from '../../core/fix.js';
import { folderOf } from '../../core/paths.js';
import { defineRule } from '../../core/rule.js';
import type { StringValue } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { estates } from '../discovery/estate.js';
import type { Definition } from '../inventory.js';
import type { VariableRead } from '../playbooks/index.js';
import type { Estate } from './estate.js';
import { changing, INI, play } from './example.js';

interface Harm {
  readonly effect: string;
  readonly at: Located;
  readonly message: string;
}

const COUNTS_AS_TRUE = 'and a non-empty string counts as true';
const SWITCH = /^(?:false|no|off|true|yes|on)$/i;
const MEANT_AS_FALSE = /^(?:false|no|off)$/i;
const COMPARISON = /^ *(?:[=!]=|is(?: not)?(?: sameas)?) *(true|false)\b/i;
const TEXT_COMPARISON = /^ *[=!]= *["'](?:true|false|yes|no)["']/i;

/** Whether a read compares the variable with the boolean that its text means, and not with the text as well. */
function comparesWith({ at: { file, start, end } }: VariableRead, meant: boolean): boolean {
  return (
    COMPARISON.exec(file.text.slice(end, end + 30))?.[1]?.toLowerCase() === String(meant) &&
    !/["'](?:true|false|yes|no)["']/i.test(file.lineText(file.position(start).line))
  );
}

/** What goes wrong with text that stands for `meant`, and where that shows. */
function harmOf(estate: Estate, name: string, meant: boolean, isIni: boolean): Harm | undefined {
  const all = estate.playbooks.readsOf(name);
  const reads = all.filter(({ at }) => estate.isOwn(folderOf(at.file.path)));
  // Text on purpose: a real boolean would break those comparisons.
  if (reads.some(({ at: { file, end } }) => TEXT_COMPARISON.test(file.text.slice(end, end + 30)))) return undefined;
  const test = meant ? undefined : reads.find(({ testedForTruth }) => testedForTruth);
  if (test) return { effect: COUNTS_AS_TRUE, at: test, message: 'tested here without "| bool"' };
  const comparison = reads.find((read) => comparesWith(read, meant));
  if (comparison) return { effect: `so it does not equal ${String(meant)}`, at: comparison, message: 'compared here' };
  // Where every read is known and none goes wrong, mixed spellings do no harm.
  if (meant || !isIni || all.length > 0) return undefined;
  const real = estate.definitionsOf(name).find(({ value }) => value.kind === 'boolean');
  return real && { effect: COUNTS_AS_TRUE, at: real, message: 'a real boolean here' };
}

function switchesIn(definitions: readonly Definition[]): StringValue[] {
  return definitions.flatMap(({ value }) =>
    value.kind === 'string' && value.value.length <= 5 && SWITCH.test(value.value) ? [value] : [],
  );
}

export default defineRule({
  id: 'ansible/string-boolean',
  on: estates,
  severity: 'warning',
  summary: 'A variable that plays use as a condition is a boolean, not a string that looks like one.',
  example: changing(INI, '[web]\nweb1 maintenance=false\n', '[web]\nweb1 maintenance=False\n', {
    'site.yml': play('web', 'service: { name: nginx, state: stopped }\n      when: maintenance'),
  }),
  check(estate, report) {
    const sources = estate.inventories.flatMap(({ ingredients }) => ingredients.sources);
    const iniFiles = new Set(sources.filter(({ format }) => format === 'ini').map(({ file }) => file));
    for (const [name, definitions] of estate.definitions()) {
      // Ansible converts its own settings.
      const suspects = name.startsWith('ansible_') ? [] : switchesIn(definitions);
      for (const same of groupBy(suspects, ({ value, file }) => `${value} ${String(iniFiles.has(file))}`).values()) {
        const [meant, isIni] = [!MEANT_AS_FALSE.test(same[0].value), iniFiles.has(same[0].file)];
        const harm = harmOf(estate, name, meant, isIni);
        if (!harm) continue;
        const boolean = meant ? 'True' : 'False';
        for (const value of same)
          report({
            at: value,
            message: `${name} is the string ${quote(value.value)}, not a boolean, ${harm.effect}`,
            help: `${isIni ? 'In an INI inventory only True and False, with a capital, are booleans.' : 'Quotes make it text.'} A condition takes the wrong branch, or fails with "Conditionals must have a boolean result". Write ${boolean}, or test the variable with "| bool".`,
            related: [{ at: harm.at, message: harm.message }],
            fix: replace(value, boolean, 'unsafe'),
          });
      }
    }
  },
});
