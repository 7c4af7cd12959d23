import { defineRule } from '../../../core/rule.js';
import type { StringValue } from '../../../core/value.js';
import { kindOf } from '../../../core/wording.js';
import {
  expressionsIn,
  hasTemplate,
  parseCondition,
  parseTemplateValue,
  type Expression,
} from '../../../formats/jinja/index.js';
import type { Db } from '../../../workspace/query.js';
import { playbookIndex } from '../../playbooks/index.js';
import { CORE_2_19 } from '../../release/index.js';
import { isConfigured } from '../shapes/configuration.js';
import { changingTask } from '../shapes/example.js';
import { isPinnedFrom } from '../shapes/removal.js';
import { variablesByName } from '../values/variables.js';
import { conditions } from './texts.js';

const RESULTS: readonly (readonly [filters: RegExp, kind: string])[] = [
  [/^(?:length|count|int|float)$/, 'a number'],
  [/^(?:lower|upper|trim|string|join|replace|regex_replace|regex_search)$/, 'text'],
  [/^(?:list|intersect|difference|union|unique|regex_findall)$/, 'a list'],
];

interface Result {
  readonly kind: string;
  /** False where it depends on a variable or on the other side of `and` or `or`. */
  readonly isSure: boolean;
}

/** What every definition of a variable is, if none is a boolean or may be one. */
function kindOfVariable(db: Db, name: string): string | undefined {
  const values = (db.get(variablesByName).get(name) ?? []).map(({ value }) => value);
  const mayBeBoolean = values.some(
    (value) =>
      value.kind === 'boolean' || value.kind === 'unknown' || (value.kind === 'string' && hasTemplate(value.value)),
  );
  const index = db.get(playbookIndex);
  if (!values[0] || mayBeBoolean || index.isPassedAsExtra(name) || index.looseFilesDefining(name).length > 0) return;
  return index.assignmentsOf(name).length > values.length ||
    index.assignmentsOf(name).some(({ kind }) => kind !== 'default' && kind !== 'vars')
    ? undefined
    : kindOf(values[0]);
}

function resultOf(db: Db, node: Expression): Result | undefined {
  if (node.type === 'binary' && /^(?:and|or)$/.test(node.operator)) {
    const side = resultOf(db, node.right) ?? resultOf(db, node.left);
    return side && { ...side, isSure: false };
  }
  const isOutput =
    node.type === 'member' && node.key.type === 'constant' && /^std(?:out|err)$/.test(String(node.key.value));
  const sure = node.type === 'filter' ? RESULTS.find(([filters]) => filters.test(node.name))?.[1] : undefined;
  const likely = node.type === 'name' ? kindOfVariable(db, node.name) : isOutput && 'text';
  return sure ? { kind: sure, isSure: true } : likely ? { kind: likely, isSure: false } : undefined;
}

/** Braces around all of it, or inside a quoted string, are deprecated but work. */
function hasInnerBraces(text: StringValue): boolean {
  const isWrapped = /^\{[{%].*[}%]\}$/s.test(text.value.trim());
  return hasTemplate(text.value) && !isWrapped && !!parseCondition(text).fault && !parseTemplateValue(text).fault;
}

export default defineRule({
  id: 'ansible/refused-condition',
  on: conditions,
  severity: 'error',
  summary: 'With ansible-core 2.19 or later, each condition gives a boolean and has no braces inside.',
  example: changingTask('ping:\nwhen: group_names | length', 'ping:\nwhen: group_names | length > 0', {
    'requirements.txt': 'ansible-core==2.19.3\n',
  }),
  check({ step: { db }, keyword, value, severity }, report) {
    if (!isPinnedFrom(db, value, CORE_2_19) || db.get(isConfigured, 'allow_broken_conditionals')) return;
    if (value.kind !== 'string' && value.kind !== 'number') return;
    const identity = `${keyword} ${value.value}`;
    if (value.kind === 'string' && hasInnerBraces(value)) {
      report({
        ...{ at: value, identity, severity },
        message: `The condition under ${keyword} has braces inside, which the pinned release of ansible-core refuses`,
        help: 'From 2.19 the task fails with "Template delimiters are not supported in expressions". Write the variable without braces.',
      });
      return;
    }
    const [whole] = value.kind === 'string' ? expressionsIn(parseCondition(value).body) : [];
    const isLiteral = value.kind === 'number' || value.value.trim() === '';
    const result = isLiteral ? { kind: kindOf(value), isSure: true } : whole && resultOf(db, whole);
    if (result)
      report({
        ...{ at: value, identity, severity: result.isSure ? severity : 'warning' },
        message: `The result of the condition under ${keyword} ${result.isSure ? 'is' : 'can be'} ${result.kind}, not a boolean`,
        help: 'From ansible-core 2.19, which the repository pins, the task fails with "Conditionals must have a boolean result". Compare it with something, or add "is truthy" or "| bool".',
      });
  },
});
