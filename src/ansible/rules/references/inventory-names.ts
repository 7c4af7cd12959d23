import { memoize } from '../../../core/collections.js';
import type { SourceFile, Span } from '../../../core/source-file.js';
import { walk, type StringValue, type Value } from '../../../core/value.js';
import {
  hasTemplate,
  parseCondition,
  parseTemplateFile,
  parseTemplateValue,
  spanWithin,
} from '../../../formats/jinja/index.js';
import { operandsOf, type Body, type Expression, type Extent, type Template } from '../../../formats/jinja/syntax.js';

/** A group or host that an expression names in so many letters. */
export interface InventoryName {
  /** `groups['x']`, `hostvars['x']`, or `'x' in group_names`. */
  readonly through: 'groups' | 'hostvars' | 'group_names';
  readonly name: string;
  readonly at: Span;
  /** `always`: evaluating the text fails without it. `maybe`: it lies in a branch. `guarded`: its absence is provided for. */
  readonly need: 'always' | 'maybe' | 'guarded';
}

const MENTION = /\b(?:groups|hostvars|group_names)\b/;
const CONDITION_KEYS = /^(?:when|that|until|failed_when|changed_when)$/;
const METHODS = /^(?:get|keys|items|values|iteritems|iterkeys|itervalues|copy|update|append|extend|split)$/;
const GUARDS = /^(?:default|d|defined|undefined)$/;

const nameOf = (node: Expression): string => (node.type === 'name' ? node.name : '');
const textOf = (node: Expression): string | undefined =>
  node.type === 'constant' && typeof node.value === 'string' ? node.value : undefined;

function namesIn({ body, text }: Template, locate: (extent: Extent) => Span): InventoryName[] {
  const found: InventoryName[] = [];
  const add = (through: InventoryName['through'], key: Expression, need: InventoryName['need']): void => {
    const name = textOf(key);
    if (name && !hasTemplate(name)) found.push({ through, name, need, at: locate(key) });
  };
  const expression = (node: Expression, need: InventoryName['need']): void => {
    const branch = need === 'always' ? 'maybe' : need;
    const root = node.type === 'member' ? nameOf(node.of) : '';
    if (node.type === 'member' && (root === 'groups' || root === 'hostvars') && !METHODS.test(textOf(node.key) ?? ''))
      add(root, node.key, need);
    if (node.type === 'binary' && /\bin$/.test(node.operator)) {
      const list = nameOf(node.right);
      if (list === 'group_names' || list === 'groups' || list === 'hostvars') add(list, node.left, 'guarded');
    }
    const isApplied = node.type === 'filter' || node.type === 'test';
    const isChoice =
      node.type === 'conditional' ||
      (node.type === 'binary' && /^(?:and|or)$/.test(node.operator)) ||
      (isApplied && /^(?:default|d|ternary)$/.test(node.name));
    operandsOf(node).forEach((operand, index) => {
      const inChoice = isChoice && index > 0 ? branch : need;
      expression(operand, isApplied && index === 0 && GUARDS.test(node.name) ? 'guarded' : inChoice);
    });
  };
  const statements = (list: Body, need: InventoryName['need']): void => {
    for (const statement of list) {
      if (statement.type === 'print') expression(statement.value, need);
      else if (statement.type === 'set' || statement.type === 'do') expression(statement.value, 'maybe');
      else if (statement.type === 'if') expression(statement.condition, need);
      else if (statement.type === 'for') expression(statement.source, need);
      if ('body' in statement) statements(statement.body, 'maybe');
      if ('otherwise' in statement) statements(statement.otherwise, 'maybe');
    }
  };
  // The template may have a `groups` of its own.
  if (!/\b(?:set|for)\s+(?:\w+\s*,\s*)?(?:groups|hostvars)\b|\bmacro\b[^%]*\bgroups\b/.test(text))
    statements(body, 'always');
  const guarded = new Set(found.filter(({ need }) => need === 'guarded').map(({ name }) => name));
  return found.map((each) => (guarded.has(each.name) ? { ...each, need: 'guarded' } : each));
}

function namesInText(text: StringValue, isCondition: boolean): InventoryName[] {
  if (text.unsafe || !MENTION.test(text.value)) return [];
  const template = hasTemplate(text.value) ? parseTemplateValue(text) : isCondition && parseCondition(text);
  return template ? namesIn(template, (extent) => spanWithin(text, extent)) : [];
}

export const namesInCondition = memoize((condition: Value): readonly InventoryName[] =>
  condition.kind === 'string' ? namesInText(condition, true) : [],
);

/** In a task or in variables. Only a task's own arguments and loop are surely evaluated. */
export const namesInValue = memoize((root: Value): readonly InventoryName[] => {
  const found: InventoryName[] = [];
  const parts = root.kind === 'map' ? [...root.entries] : [];
  for (const [keyword, part] of parts)
    walk(
      part.value,
      (value, entry) => {
        if (value.kind !== 'string') return;
        const isLazy = /^(?:name|vars|when|until|failed_when|changed_when|environment|loop_control)$/.test(keyword);
        for (const each of namesInText(value, CONDITION_KEYS.test(String(entry?.key.value))))
          found.push(isLazy && each.need === 'always' ? { ...each, need: 'maybe' } : each);
      },
      part,
    );
  return found;
});

export const namesInTemplate = memoize((file: SourceFile): readonly InventoryName[] =>
  MENTION.test(file.text) ? namesIn(parseTemplateFile(file), ({ start, end }) => file.span(start, end)) : [],
);

export function mentionsInventory({ text }: SourceFile): boolean {
  return MENTION.test(text);
}
