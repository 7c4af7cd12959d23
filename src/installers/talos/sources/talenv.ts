import { stringValue } from '../../../core/make-value.js';
import { childOf } from '../../../core/paths.js';
import { textAt } from '../../../core/settings.js';
import { textOf, type SourceFile, type Span } from '../../../core/source-file.js';
import { classified } from '../../../core/unknowns.js';
import { entriesAt, isEmpty, walk, type Entry, type Value } from '../../../core/value.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { defineNotes, type Db } from '../../../workspace/query.js';

/** A later one wins. */
const NAMES = ['talenv.yaml', 'talenv.sops.yaml', 'talenv.yml', 'talenv.sops.yml'];
const VARIABLE = /\$\$|\$\{(\w+)([^}\n]{0,200})\}|\$([A-Za-z]\w*)/g;

export interface Environment {
  readonly files: readonly SourceFile[];
  readonly values: ReadonlyMap<string, Value>;
}

/** A variable with no default, for which no talenv file has a value. */
export interface UnsetVariable {
  readonly name: string;
  readonly at: Span;
  readonly environment: Environment;
}

export const unsetVariables = defineNotes<UnsetVariable>('unset talhelper variables');

export function environmentIn(db: Db, folder: string): Environment {
  const files = NAMES.flatMap((name) => db.read(childOf(folder, name)) ?? []);
  const entries = files
    .flatMap((file) => parseYaml(file, 'go').documents)
    .flatMap((root) => [...entriesAt(classified(root))]);
  return { files, values: new Map(entries.map(([name, { value }]) => [name, value])) };
}

export function noteUnset(db: Db, root: Value, environment: Environment): void {
  const scan = (text: Value): void => {
    if (text.kind !== 'string') return;
    for (const { 0: all, 1: braced, 2: fallback, 3: bare, index } of textOf(text).matchAll(VARIABLE)) {
      const name = braced ?? bare;
      if (name === undefined || fallback || !isEmpty(environment.values.get(name))) continue;
      const start = text.start + index;
      db.note(unsetVariables, { name, at: text.file.span(start, start + all.length), environment });
    }
  };
  walk(root, (value) => {
    scan(value);
    for (const { key } of entriesAt(value).values()) scan(key);
  });
}

function expanded(value: Value, { values }: Environment): Value {
  if (value.kind !== 'string' || !value.value.includes('$')) return value;
  const { file, start, end } = value;
  const unknown: Value = { kind: 'unknown', reason: 'environment', text: value.value, file, start, end };
  const whole = values.get(/^\$\{?(\w+)\}?$/.exec(value.value)?.[1] ?? '');
  // It is pasted in as text, and only then parsed.
  if (whole?.kind === 'string') return /^(?:true$|false$|\d+$|[[{])|\n/.test(whole.value) ? unknown : whole;
  if (whole && whole.kind !== 'null') return whole.kind === 'list' || whole.kind === 'map' ? unknown : whole;
  const textFor = (name: string): string | undefined => textAt(values.get(name))?.value;
  const isKnown = [...value.value.matchAll(VARIABLE)].every(
    ([all, braced, fallback, bare]) => all === '$$' || (!fallback && textFor(braced ?? bare ?? '') !== undefined),
  );
  const fill = (_: string, braced?: string, __?: string, bare?: string): string => textFor(braced ?? bare ?? '') ?? '$';
  return isKnown ? stringValue(value, value.value.replace(VARIABLE, fill)) : unknown;
}

/** The tree after talhelper's envsubst. Patches are left as they are, to be parsed where they are written. */
export function substituted(value: Value, environment: Environment): Value {
  if (value.kind === 'list') return { ...value, items: value.items.map((item) => substituted(item, environment)) };
  if (value.kind !== 'map') return expanded(value, environment);
  const entries = [...value.entries].map(([name, entry]): [string, Entry] => [
    name === '$$patch' ? '$patch' : name,
    name === 'patches' ? entry : { ...entry, value: substituted(entry.value, environment) },
  ]);
  return { ...value, entries: new Map(entries) };
}
