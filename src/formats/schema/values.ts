import type { FixProposal } from '../../core/diagnostic.js';
import { replace, replaceWithin } from '../../core/fix.js';
import { didYouMean } from '../../core/suggest.js';
import { count, listOf, quote } from '../../core/wording.js';
import { textOf } from '../../core/source-file.js';
import { entriesAt, itemsAt, type Value } from '../../core/value.js';
import type { Failure } from './failures.js';
import { described, isSecret, nameOf, shown, spanFor } from './naming.js';
import type { ValidationOptions, Violation } from './violation.js';

const MOST_VALUES_LISTED = 12;

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping',
  null: 'empty',
};

type Wording = Pick<Violation, 'kind' | 'message'> & Partial<Pick<Violation, 'at' | 'help' | 'fix' | 'suggestion'>>;

/** A failure with the words that every message needs. */
interface Case extends Failure {
  readonly name: string;
  readonly secret: boolean;
  /** `"port" is 0, but`, or just `"port"` where the value may not be shown. */
  readonly lead: string;
  readonly options: ValidationOptions;
}

function literal(data: unknown): string {
  return typeof data === 'string' ? quote(data) : JSON.stringify(data);
}

/** Fixes a scalar whose only fault is its quotes, or the lack of them or of brackets. */
function retyped(value: Value, types: readonly string[]): { help: string; fix: FixProposal } | undefined {
  const text = textOf(value);
  if (value.kind === 'string' && value.style === 'quoted' && text.slice(1, -1) === value.value) {
    const isBoolean = types.includes('boolean') && /^(true|false)$/i.test(value.value);
    const isNumber = (types.includes('integer') || types.includes('number')) && /^(0|-?[1-9]\d*)$/.test(value.value);
    if (isBoolean || isNumber)
      return { help: 'Remove the quotes.', fix: replace(value, value.value.toLowerCase(), 'safe') };
  }
  if ((value.kind === 'number' || value.kind === 'boolean') && types.includes('string') && /^[\w.+-]+$/.test(text))
    return { help: 'Put it in quotes.', fix: replace(value, `"${text}"`, 'unsafe') };
  const isOneWord = value.kind === 'string' && /^["']?\w[\w./:=-]*["']?$/.test(text) && text.includes(value.value);
  return isOneWord && types.includes('array')
    ? { help: 'Write it as a list, even if it has one item.', fix: replace(value, `[${text}]`, 'unsafe') }
    : undefined;
}

function wrongType(failure: Case): Wording {
  const all = [...new Set([failure.params.type].flat().map(String))].filter((type, _, types) => {
    return !(type === 'integer' && types.includes('number'));
  });
  const implied = failure.options.scalarsAreText && all.includes('string') ? ['null', 'number', 'boolean'] : ['null'];
  const types = all.length > 1 ? all.filter((type) => !implied.includes(type)) : all;
  const expected = listOf(
    types.map((type) => TYPE_NAMES[type] ?? type),
    'or',
  );
  const mended = retyped(failure.value, types);
  return {
    kind: 'type',
    message: `${failure.name} must be ${expected}, but is ${described(failure, failure.options)}`,
    help: mended?.help,
    fix: failure.secret ? undefined : mended?.fix,
  };
}

function notListed({ params, value, lead, name, secret }: Case): Wording {
  if (secret) return { kind: 'enum', message: `${name} has a value that is not allowed` };
  const allowed = [...new Set((params.allowedValues as unknown[] | undefined) ?? [params.allowedValue])];
  // An empty value is usually listed only to mean "not set".
  const filled = allowed.filter((item) => item !== '' && item !== null);
  const choices = filled.length > 0 ? filled : allowed;
  const message = `${lead} must be ${listOf(choices.map(literal), 'or', MOST_VALUES_LISTED)}`;
  const words = choices.filter((item) => typeof item === 'string');
  const suggestion = value.kind === 'string' ? didYouMean(value.value, words) : undefined;
  if (value.kind !== 'string' || suggestion === undefined) return { kind: 'enum', message };
  const fix = replaceWithin(value, value.value, suggestion, 'unsafe');
  return { kind: 'enum', message: `${message}; did you mean ${quote(suggestion)}?`, suggestion, fix };
}

function wrongForm({ lead, schema, params, secret }: Case): Wording {
  const examples = secret ? [] : (schema.examples ?? []).map(literal);
  const form =
    examples.length > 0
      ? `be written like ${listOf(examples, 'or')}`
      : typeof params.format === 'string'
        ? `have the format ${quote(params.format)}`
        : `match the pattern ${quote(String(params.pattern))}`;
  return { kind: 'pattern', message: `${lead} must ${form}` };
}

function bound(words: string): (failure: Case) => Wording {
  return ({ lead, params }) => ({
    kind: 'range',
    message: `${lead} must be ${words} ${String(params.limit ?? params.multipleOf)}`,
  });
}

function size(words: 'at least' | 'at most', unit: string): (failure: Case) => Wording {
  return ({ name, params }) => {
    const limit = Number(params.limit);
    const demand = words === 'at least' && limit === 1 ? 'not be empty' : `have ${words} ${count(limit, unit)}`;
    return { kind: 'range', message: `${name} must ${demand}` };
  };
}

function repeatedItem({ name, value, params, steps, options }: Case): Wording {
  const index = Math.max(Number(params.i), Number(params.j));
  const item = { value: itemsAt(value)[index] ?? value, steps: [...steps, index], entry: undefined };
  const message = `${name} lists ${shown(item, options) ?? 'the same item'} twice`;
  return { kind: 'other', at: spanFor(item, options), message };
}

function forbidden({ name, lead, schema, value }: Case): Wording {
  const keys = typeof schema.not === 'object' && value.kind === 'map' ? (schema.not.required ?? []) : [];
  const at = entriesAt(value).get(keys.at(-1) ?? '')?.key;
  if (!at)
    return {
      kind: 'other',
      message: lead === name ? `${name} has a value that is not allowed` : `${lead} must not be`,
    };
  return {
    kind: 'other',
    at,
    message: `${name} must not have ${listOf(keys.map(quote))}${keys.length > 1 ? ' together' : ''}`,
  };
}

const WORDINGS: Readonly<Record<string, (failure: Case) => Wording>> = {
  type: wrongType,
  enum: notListed,
  const: notListed,
  pattern: wrongForm,
  format: wrongForm,
  minimum: bound('at least'),
  maximum: bound('at most'),
  exclusiveMinimum: bound('more than'),
  exclusiveMaximum: bound('less than'),
  multipleOf: bound('a multiple of'),
  minLength: size('at least', 'character'),
  maxLength: size('at most', 'character'),
  minItems: size('at least', 'item'),
  maxItems: size('at most', 'item'),
  additionalItems: size('at most', 'item'),
  minProperties: size('at least', 'key'),
  maxProperties: size('at most', 'key'),
  uniqueItems: repeatedItem,
  not: forbidden,
  contains: ({ name }) => ({ kind: 'other', message: `${name} lacks an item that it must have` }),
  oneOf: ({ name }) => ({ kind: 'other', message: `${name} must have exactly one of its allowed forms` }),
  'false schema': ({ name, entry }) => ({
    kind: 'other',
    message: `${name} is not allowed here`,
    ...(entry && { at: entry.key }),
  }),
};

export function wrongValue(failure: Failure, options: ValidationOptions): Violation {
  const name = nameOf(failure, options);
  const text = shown(failure, options);
  const lead = text === undefined ? name : `${name} is ${text}, but`;
  const wording = WORDINGS[failure.keyword]?.({ ...failure, name, lead, secret: isSecret(failure, options), options });
  return {
    at: spanFor(failure, options),
    path: failure.steps.map(String),
    value: failure.value,
    ...(wording ?? { kind: 'other', message: `${name} has none of its allowed forms` }),
  };
}
