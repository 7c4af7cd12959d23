import { stringValue } from '../../core/make-value.js';
import {
  hasTemplate,
  nameUses,
  parseCondition,
  parseTemplateFile,
  parseTemplateValue,
  spanWithin,
  type NameUse,
} from '../../formats/jinja/index.js';
import { memoize } from '../../core/collections.js';
import type { SourceFile, Span } from '../../core/source-file.js';
import { walk, type StringValue, type Value } from '../../core/value.js';
import type { VariableRead } from './model.js';

const CONDITION_KEYS = new Set(['when', 'that', 'until', 'failed_when', 'changed_when']);

/** Finding its place takes a search of the text, and few places are ever asked for. */
class ReadInText implements VariableRead {
  readonly name: string;
  readonly optional: boolean;
  readonly testedForTruth: boolean;
  readonly throughHostvars: boolean;
  private readonly text: StringValue;
  private readonly use: NameUse;

  constructor(text: StringValue, use: NameUse) {
    this.name = use.name;
    this.optional = use.optional;
    this.testedForTruth = use.testedForTruth;
    this.throughHostvars = use.throughHostvars;
    this.text = text;
    this.use = use;
  }

  get at(): Span {
    return spanWithin(this.text, this.use);
  }
}

function readsInText(text: StringValue, key: string): VariableRead[] {
  const isBare = !hasTemplate(text.value);
  const shown = key.endsWith('debug') ? /^var=(\S+)/.exec(text.value)?.[1] : undefined;
  if (shown) return readsInText(stringValue(text, shown), 'var');
  const isCondition = CONDITION_KEYS.has(key);
  if (text.unsafe || (isBare && !isCondition && key !== 'var')) return [];
  const template = isBare ? parseCondition(text) : parseTemplateValue(text);
  return nameUses(template, isCondition && isBare ? 'condition' : 'template').map((use) => new ReadInText(text, use));
}

export function readsInCondition(condition: Value): VariableRead[] {
  return condition.kind === 'string' ? readsInText(condition, 'when') : [];
}

/** The reads in a task, a mapping of variables or a whole document. */
export const readsInValue = memoize((root: Value): readonly VariableRead[] => {
  const reads: VariableRead[][] = [];
  walk(root, (value, entry) => {
    if (value.kind === 'string') reads.push(readsInText(value, String(entry?.key.value)));
    if (entry?.value === value && entry.key.kind === 'string') reads.push(readsInText(entry.key, ''));
  });
  return reads.flat();
});

export const readsInTemplate = memoize((file: SourceFile): readonly VariableRead[] =>
  nameUses(parseTemplateFile(file)).map((use) => ({ at: file.span(use.start, use.end), ...use })),
);
