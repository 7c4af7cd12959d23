import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import {
  expressionsIn,
  hasTemplate,
  parseCondition,
  spanWithin,
  type Expression,
} from '../../../formats/jinja/index.js';
import type { Db } from '../../../workspace/query.js';
import { variableCatalogue } from '../../variables/catalogue.js';
import { changingTask } from '../shapes/example.js';
import { roleParameters, variablesByName } from '../values/variables.js';
import { conditions } from './texts.js';

type Fault = Pick<Diagnostic, 'message' | 'help'>;

const isText = (node: Expression): boolean =>
  node.type === 'constant' && typeof node.value === 'string' && node.value !== '';
const isComparison = (node: Expression): boolean =>
  node.type === 'binary' && /^(?:[=!]=|(?:not )?in)$/.test(node.operator);

/** The operands whose own truth decides the condition. */
export function decidingParts(node: Expression): Expression[] {
  if (node.type === 'unary' && node.operator === 'not') return [node, ...decidingParts(node.operand)];
  const isLogical = node.type === 'binary' && /^(?:and|or)$/.test(node.operator);
  return isLogical ? [node, ...decidingParts(node.left), ...decidingParts(node.right)] : [node];
}

function ofLogic(node: Expression, text: string): Fault | undefined {
  if (node.type !== 'binary' || !/^(?:and|or)$/.test(node.operator)) return undefined;
  const { left, right, operator } = node;
  if ((isText(right) && isComparison(left)) || (isText(left) && isComparison(right)))
    return {
      message: `One side of "${operator}" is only text, which is always true`,
      help: `Each side needs its own comparison. For several values, write name in ['a', 'b'].`,
    };
  const previous = left.type === 'binary' && left.operator === operator ? left.right : left;
  if (text.slice(previous.start, previous.end) === text.slice(right.start, right.end))
    return {
      message: `Both sides of "${operator}" are the same`,
      help: 'The second changes nothing. It was most likely copied, and meant to test something else.',
    };
  const sign = operator === 'or' ? '!=' : '==';
  const [first, second] = [left, right].map((side) =>
    side.type === 'binary' && side.operator === sign && side.right.type === 'constant'
      ? { subject: text.slice(side.left.start, side.left.end), value: side.right.value }
      : undefined,
  );
  if (!first || first.subject !== second?.subject || first.value === second.value) return undefined;
  return {
    message: `These two comparisons, joined by "${operator}", are ${operator === 'or' ? 'always' : 'never'} true`,
    help: `One value cannot equal two others. Join them with "${operator === 'or' ? 'and' : 'or'}".`,
  };
}

function ofDefinedness(node: Expression): Fault | undefined {
  if (node.type !== 'test' || !/^(?:un)?defined$/.test(node.name)) return undefined;
  const { input } = node;
  if (input.type !== 'constant' || !isText(input) || hasTemplate(String(input.value))) return undefined;
  return { message: 'Text in quotes is always defined', help: 'Remove the quotes to ask about the variable.' };
}

/** `enabled == 'True'`, where every definition is a boolean. */
function ofBoolean(db: Db, node: Expression, text: string): Fault | undefined {
  if (node.type !== 'binary' || !/^[=!]=$/.test(node.operator)) return undefined;
  const { left, right } = node;
  if (left.type !== 'name' || right.type !== 'constant' || !isText(right)) return undefined;
  // A second test of the name provides for both types.
  if (!/^(?:true|false|yes|no)$/i.test(String(right.value)) || text.split(left.name).length > 2) return undefined;
  const catalogue = db.get(variableCatalogue);
  const values = [...(db.get(variablesByName).get(left.name) ?? []), ...catalogue.settingsOf(left.name)];
  if (values.length === 0 || values.some(({ value }) => value.kind !== 'boolean')) return undefined;
  if (catalogue.assignmentsOf(left.name).length > 0 || catalogue.isInput(left.name)) return undefined;
  return {
    message: `${left.name} is a boolean wherever it is set, so it never equals text`,
    help: `Test "${left.name} | bool", which also takes the text that -e gives.`,
  };
}

const NAMES_TEXT = /_(?:password|passwd|secret|token|url|path|address)$/i;
const NAMES_SWITCH =
  /(?:^|_)(?:use|set|has|is|no|ask|add|with|enabled?|disable|allow|require|generate|create|manage|update|change|reset|rotate|force|check|show|print|store|save|remove|random)_/i;
const BOOLEAN_TEXT = /^(?:true|false|yes|no|on|off|[01ytnf])$|\b(?:bool|true|false|not|is|in)\b|[=!]=/i;

/** `password | bool`, written to ask whether there is one. */
function ofText(db: Db, node: Expression): Fault | undefined {
  const filter = node.type === 'binary' && node.operator === '==' ? node.left : node;
  if (filter.type !== 'filter' || filter.name !== 'bool' || filter.input.type !== 'name') return undefined;
  const { name } = filter.input;
  if (!NAMES_TEXT.test(name) || NAMES_SWITCH.test(name)) return undefined;
  const values = [
    ...(db.get(variablesByName).get(name) ?? []),
    ...db.get(roleParameters).filter((each) => each.name === name),
  ].flatMap(({ value }) => (value.kind === 'null' ? [] : [value]));
  if (values.length === 0 || !values.every((value) => value.kind === 'string' && !BOOLEAN_TEXT.test(value.value)))
    return undefined;
  return {
    message: `${name} holds text, which "| bool" turns into false`,
    help: `Only words such as "yes" and "true" become true. To ask whether it is set, write "${name} is truthy".`,
  };
}

const REFUSED = 'From ansible-core 2.19 it fails with "Conditionals must have a boolean result".';

export default defineRule({
  id: 'ansible/constant-condition',
  on: conditions,
  severity: 'warning',
  summary: 'No condition is always true, or never true, by the way it is written.',
  supersedes: ['ansible/refused-condition'],
  example: changingTask(
    `ping:\nwhen: inventory_hostname == 'web1' or 'web2'`,
    `ping:\nwhen: inventory_hostname in ['web1', 'web2']`,
  ),
  check({ step, keyword, value }, report) {
    if (value.kind === 'map' && value.entries.size > 0)
      report({
        at: value,
        identity: `${keyword} mapping`,
        message: `The condition under ${keyword} is a mapping, which is always true`,
        help: `YAML reads ": " as the end of a key. ${REFUSED} Put the whole condition in quotes, or compare with "==".`,
      });
    if (value.kind !== 'string') return;
    const { body } = parseCondition(value);
    const [whole] = expressionsIn(body);
    if (!whole) return;
    const identity = `${keyword} ${value.value}`;
    if (isText(whole) && !hasTemplate(value.value))
      report({
        at: value,
        identity,
        message: `The condition under ${keyword} is only text in quotes, which is always true`,
        help: `${REFUSED} Remove the inner quotes.`,
      });
    for (const node of decidingParts(whole)) {
      const fault =
        ofLogic(node, value.value) ??
        ofDefinedness(node) ??
        ofBoolean(step.db, node, value.value) ??
        ofText(step.db, node);
      if (fault) report({ at: spanWithin(value, node), identity, ...fault });
    }
  },
});
