import { groupBy } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import type { StringValue, Value } from '../../../core/value.js';
import { freeNames, statementsIn } from '../../../formats/jinja/index.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { calls } from '../shapes/calls.js';
import { changingTask } from '../shapes/example.js';
import { variablesByName } from '../values/variables.js';
import { templateTexts } from './texts.js';

const TAKES_WORD = /^(?:path|src|dest|url|owner|group|chdir|creates)$/;
/** What carries a word on. After a space or a comma, a line break mostly does no harm. */
const CONTINUES = /^["']?[\w:/.@-]/;

/** One word and a line break. An expression alone counts only if it surely gives text, as no other type keeps the break. */
function isWordWithBreak(value: Value): value is StringValue {
  if (value.kind !== 'string' || value.style !== 'block' || !value.value.endsWith('\n')) return false;
  const word = value.value.replace(/\{\{[^]*?\}\}/g, '\0');
  return (
    /^[^\s{]+ *\n$/.test(word) &&
    !value.value.includes('-}}') &&
    (word.trimEnd() !== '\0' || (/["']\s*(?:\)\s*)*\}\} *\n$/.test(value.value) && /\belse\b|[~+]/.test(value.value)))
  );
}

function inVariables(db: Db): Diagnostic[] {
  const broken = new Map(
    [...db.get(variablesByName)].flatMap(([name, all]) => {
      const values = all.map(({ value }) => value).filter(isWordWithBreak);
      return values.length > 0 ? [[name, values] as const] : [];
    }),
  );
  if (broken.size === 0) return [];
  const reads = db.get(templateTexts).flatMap(({ template, locate }) =>
    statementsIn(template.body).flatMap((each) => {
      const name = each.type === 'print' && each.value.type === 'name' ? each.value.name : '';
      const isSplit = broken.has(name) && CONTINUES.test(template.text.slice(each.end, each.end + 2));
      return isSplit && freeNames(template).has(name) ? [{ name, at: locate(each) }] : [];
    }),
  );
  return [...groupBy(reads, ({ name }) => name)].flatMap(([name, [read]]) =>
    (broken.get(name) ?? []).map((at) => ({
      at,
      identity: name,
      message: `${name} ends in a line break, but is used in the middle of a line`,
      related: [{ at: read.at, message: 'this line is split' }],
    })),
  );
}

function inArguments(db: Db): Diagnostic[] {
  return db
    .get(calls)
    .flatMap(({ module, args }) =>
      [...args].flatMap(([name, { value }]) =>
        TAKES_WORD.test(name) && isWordWithBreak(value)
          ? [{ at: value, identity: `${module} ${name}`, message: `The ${name} of this task ends in a line break` }]
          : [],
      ),
    );
}

const brokenWords = defineQuery('words that end in a line break', (db) => [...inVariables(db), ...inArguments(db)]);

const creating = (header: string): string => `file:\n  path: ${header}\n    /srv/www\n  state: directory`;

export default defineRule({
  id: 'ansible/final-newline',
  on: brokenWords,
  severity: 'warning',
  summary: 'A path, an address or another single word does not end in the line break of a block scalar.',
  example: changingTask(creating('>'), creating('>-')),
  check(fault, report) {
    report({
      ...fault,
      help: 'After "|" or ">", YAML keeps the last line break, and it silently becomes part of the value. Write ">-".',
    });
  },
});
