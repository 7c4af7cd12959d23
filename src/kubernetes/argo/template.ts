import type { Entry, Plain, Value } from '../../core/value.js';

/** What a generator gives for one Application, by dotted name. An item of a list is `name[0]`. */
export type Parameters = ReadonlyMap<string, string>;

export function flatten(data: Plain, prefix = ''): [string, string][] {
  if (Array.isArray(data)) return data.flatMap((item, index) => flatten(item, `${prefix}[${index}]`));
  if (data === null) return [];
  if (typeof data !== 'object') return [[prefix, String(data)]];
  return Object.entries(data).flatMap(([key, item]) => flatten(item, prefix === '' ? key : `${prefix}.${key}`));
}

export function normalName(text: string): string {
  return text.toLowerCase().replace(/[^a-z\d.-]/g, '-');
}

const ACTION = /\{\{([^{}]{1,500})\}\}/g;
const FUNCTIONS = new Map<string, (text: string | undefined, argument: string) => string | undefined>([
  ['default', (text, argument) => (text === undefined || text === '' ? /^"([^"\\]*)"$/.exec(argument)?.[1] : text)],
  ['lower', (text) => text?.toLowerCase()],
  ['normalize', (text) => text && normalName(text)],
  ['trunc', (text, argument) => (/^\d+$/.test(argument) ? text?.slice(0, Number(argument)) : undefined)],
]);

/** A field or an `index` into a list, through a few functions. Any other Go template is unknown. */
function evaluate(action: string, parameters: Parameters): string | undefined {
  const [head = '', ...pipes] = action.split('|').map((part) => part.trim());
  const [, field, list, index] = /^(?:\.([\w.]+)|index +\.([\w.]+) +(\d+))$/.exec(head) ?? [];
  if (field === undefined && list === undefined) return undefined;
  let text = parameters.get(field ?? `${list ?? ''}[${index ?? ''}]`);
  for (const pipe of pipes) {
    const [name = '', ...rest] = pipe.split(' ');
    const apply = FUNCTIONS.get(name);
    if (!apply) return undefined;
    text = apply(text, rest.join(' '));
  }
  return text;
}

const LONGEST_TEXT = 65_536;

function fill(text: string, parameters: Parameters, isGo: boolean): string {
  let room = LONGEST_TEXT;
  return text.replace(ACTION, (whole, action: string) => {
    const filled = isGo ? evaluate(action, parameters) : parameters.get(action.trim());
    return filled === undefined || (room -= filled.length) < 0 ? whole : filled;
  });
}

/** The template with its parameters filled in. What cannot be evaluated stays as it is, and so is unknown. */
export function render(value: Value, parameters: Parameters, isGo: boolean): Value {
  if (value.kind === 'string') return { ...value, value: fill(value.value, parameters, isGo) };
  if (value.kind === 'list') return { ...value, items: value.items.map((item) => render(item, parameters, isGo)) };
  if (value.kind !== 'map') return value;
  const entries = [...value.entries].map(([name, entry]): [string, Entry] => [
    name,
    { ...entry, value: render(entry.value, parameters, isGo) },
  ]);
  return { ...value, entries: new Map(entries) };
}
