import { defineRule } from '../../../core/rule.js';
import { stringValue } from '../../../core/make-value.js';
import { textOf } from '../../../core/source-file.js';
import { replace } from '../../../core/fix.js';
import { valueAt, walk, type StringValue, type Value } from '../../../core/value.js';
import { hasTemplate, parseCondition, statementsIn } from '../../../formats/jinja/index.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { actionOf, FREE_TEXT } from '../../playbooks/actions.js';
import { isYamlPath } from '../../playbooks/files.js';
import { playbookIndex } from '../../playbooks/index.js';
import { changingTask } from '../shapes/example.js';
import { steps } from '../shapes/steps.js';
import { namedValues, variablesByName } from '../values/variables.js';
import { resultsByName } from './results.js';
import { templateTexts, type JinjaText } from './texts.js';

const LONGEST_TEXT = 300;
/** Only Jinja is written so. */
const OF_ANSIBLE =
  /^(?:(?:lookup|query)\(['"]|(?:hostvars|groups|ansible_facts)\[|groups\.(?!ya?ml$|j2$|json$|txt$|csv$|conf$|sh$|ldif$|xml$)\w+$|ansible_(?:default_ipv[46]|env|date_time)\.\w+$|inventory_hostname(?:_short)?$|\w+ ?\| ?(?:default\(|bool$|int$))/;
/** Their values are expressions, or the names of variables. */
const TAKES_EXPRESSION =
  /when|cond|(?:^|[_.])(?:that|until|vars?|variables?|assert|debug|expr\w*|key|keys|label|compose|groups|hostnames|quer(?:y|ies)|description|facts?)$/i;
/** Arguments that never take the name of a variable, and seldom a word with "_". */
const TAKES_VALUE =
  /^(?:path|dest|src|owner|group|url|repo|version|chdir|creates|password|port|home|mode|become_user|delegate_to)$/;

const BARE_SETTING = /(?<=\w ?= ?"?)[a-z][a-z\d]*(?:_[a-z\d]+){2,}(?="?\r?\n)/g;

function isVariable(db: Db, name: string): boolean {
  const values = db.get(variablesByName).get(name) ?? [];
  const isOtherText = (value: Value): boolean =>
    value.kind === 'number' || (value.kind === 'string' && !value.value.includes(name));
  return name.includes('_') && values.length > 0 && values.every(({ value }) => isOtherText(value));
}

function isExpression(db: Db, text: StringValue): boolean {
  if (text.unsafe || text.value.length > LONGEST_TEXT || hasTemplate(text.value)) return false;
  const result = /^(\w+)\.(?:stdout|stdout_lines|results|stat\.\w+)$/.exec(text.value)?.[1];
  const looksSo = OF_ANSIBLE.test(text.value) || (result !== undefined && db.get(resultsByName).has(result));
  return looksSo && !parseCondition(text).fault;
}

/** `LIMIT=backup_rate_limit` in a template, where nothing else reads that variable. */
function bareNamesIn({ db, template: { text, body }, locate }: JinjaText): StringValue[] {
  const literals = statementsIn(body).filter(({ type }) => type === 'text');
  return literals.flatMap(({ start, end }) =>
    [...text.slice(start, end).matchAll(BARE_SETTING)].flatMap(({ 0: name, index }) =>
      isVariable(db, name) && !db.get(playbookIndex).namesRead.has(name)
        ? stringValue(locate({ start: start + index, end: start + index + name.length }), name)
        : [],
    ),
  );
}

const unbracedTexts = defineQuery('expressions without braces', (db): StringValue[] => {
  const found = new Set<StringValue>();
  for (const { name, value: root } of db.get(namedValues)) {
    // A loop's own text is another rule's.
    if (TAKES_EXPRESSION.test(name) || (root.kind === 'string' && /^(?:loop$|with_)/.test(name))) continue;
    walk(root, (value, entry) => {
      if (value.kind === 'string' && isExpression(db, value) && !TAKES_EXPRESSION.test(String(entry?.key.value)))
        found.add(value);
    });
  }
  for (const { kind, node } of db.get(steps)) {
    const action = kind === 'task' ? actionOf(node) : undefined;
    const keywords = ['become_user', 'delegate_to'].map((key) => [key, valueAt(node, key)] as const);
    for (const [key, value] of [...keywords, ...(action?.args ?? [])]) {
      if (value?.kind !== 'string' || key === FREE_TEXT || !TAKES_VALUE.test(key) || action?.module === 'set_fact')
        continue;
      if (isExpression(db, value) || isVariable(db, value.value)) found.add(value);
    }
  }
  return [...found, ...db.get(templateTexts).flatMap((text) => (text.isFile ? bareNamesIn(text) : []))];
});

export default defineRule({
  id: 'ansible/unbraced-expression',
  on: unbracedTexts,
  severity: 'warning',
  summary: 'A value that is meant as a variable or an expression has its braces.',
  example: changingTask("ping:\ndelegate_to: groups['web'][0]", `ping:\ndelegate_to: "{{ groups['web'][0] }}"`),
  check(text, report) {
    const isPlain =
      isYamlPath(text.file.path) &&
      !/=\s?"?$/.test(text.file.text.slice(Math.max(0, text.start - 3), text.start)) &&
      textOf(text) === text.value &&
      !/["\\]/.test(text.value);
    report({
      at: text,
      identity: text.value,
      message: 'This value has no braces, so it is only text',
      help: 'Ansible evaluates a bare expression only in a condition, and elsewhere silently uses it as it is written. Put it in "{{ }}".',
      fix: isPlain ? replace(text, `"{{ ${text.value} }}"`, 'unsafe') : undefined,
    });
  },
});
