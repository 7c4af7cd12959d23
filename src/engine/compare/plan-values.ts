import { isSecretName, lineHoldsSecret, namesAddresses, textHoldsSecret } from '../../core/secrets.js';
import { compareText, memoize, memoizeByText } from '../../core/collections.js';
import { textOf, traceToFile, type Span } from '../../core/source-file.js';
import { toPlain, type Value } from '../../core/value.js';
import { isAddress, isHarmless, type Names } from '../masking/harmless.js';
import { flagBefore, nameOfEntry } from '../masking/keys.js';
import { isHarmlessText, readsAsKey } from '../masking/words.js';
import type { VariableChange } from '../report.js';

export const LONGEST_VALUE = 200;

/** Equal for values that mean the same. INI and YAML type scalars differently, but `22` and `"22"` render alike. */
export const meaningOf: (value: Value) => string = memoize((value: Value): string => {
  if (value.kind === 'list') return `[${value.items.map(meaningOf).join()}]`;
  if (value.kind === 'map')
    return `{${[...value.entries]
      .map(([key, entry]) => `${key}:${meaningOf(entry.value)}`)
      .sort(compareText)
      .join()}}`;
  return value.kind === 'unknown'
    ? `?${value.text ?? textOf(value)}`
    : JSON.stringify(value.kind === 'null' ? null : String(value.value));
});

function isOnSecretLine(at: Span): boolean {
  const { file, start } = traceToFile(at).span;
  return (
    lineHoldsSecret(file, file.position(start).line) &&
    !file.text.slice(file.text.lastIndexOf('\n', start) + 1, start).includes('=')
  );
}

function isHarmlessValue(value: Value, key: string, names: Names): boolean {
  if (value.kind === 'unknown') return false;
  if (value.kind === 'list')
    return value.items.every((item, index) => isHarmlessValue(item, flagBefore(value, index) || key, names));
  if (value.kind === 'map')
    return (
      !isSecretName(key) &&
      [...value.entries].every(
        ([name, entry]) =>
          (readsAsKey(name) || isHarmless(name, names)) &&
          isHarmlessValue(entry.value, nameOfEntry(value, name), names),
      )
    );
  const text = String(value.value);
  if (isSecretName(key)) return namesAddresses(key) && isAddress(text);
  if (value.kind === 'boolean' || value.kind === 'null') return true;
  // Text of several lines may be a whole file, with secrets of its own.
  if (text.trim().includes('\n') || textHoldsSecret(text) || isOnSecretLine(value)) return false;
  return isHarmlessText(key, text, names);
}

/** The value of `key` as text, if all of it is known to be harmless. */
export type Show = (value: Value, key: string) => string | undefined;

export function showing(names: Names): Show {
  // Hosts share their group's values.
  const ofValue = memoize((value: Value) =>
    memoizeByText((key): string | undefined => {
      if (/vault|secret/i.test(value.file.path) || !isHarmlessValue(value, key, names)) return undefined;
      const text = value.kind === 'string' ? value.value : JSON.stringify(toPlain(value));
      return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
    }),
  );
  return (value, key) => ofValue(value)(key);
}

export function changeOf(
  name: string,
  before: string | null | undefined,
  after: string | null | undefined,
): Omit<VariableChange, 'hosts'> {
  return (isSecretName(name) && !namesAddresses(name)) ||
    before === undefined ||
    after === undefined ||
    before === after
    ? { name }
    : { name, before, after };
}
