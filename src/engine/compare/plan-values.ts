import { isSecretName, lineHoldsSecret, textHoldsSecret } from '../../finding/secrets.js';
import { compareText, memoize } from '../../source/collections.js';
import { textOf, traceToFile, type Span } from '../../source/source-file.js';
import { toPlain, walk, type Value } from '../../source/value.js';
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

/** The value as text, unless it may be secret or cannot be seen. */
export const shown = memoize((value: Value): string | undefined => {
  const parts: boolean[] = [];
  walk(value, (part, entry) => {
    const named = entry !== undefined && isSecretName(String(entry.key.value));
    parts.push(
      part.kind === 'unknown' ||
        named ||
        // Text of several lines may be a whole file, with secrets of its own.
        (part.kind === 'string' &&
          (part.value.trim().includes('\n') || textHoldsSecret(part.value) || isOnSecretLine(part))),
    );
  });
  if (parts.includes(true) || /vault|secret/i.test(value.file.path)) return undefined;
  const text = value.kind === 'string' ? value.value : JSON.stringify(toPlain(value));
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
});

export function changeOf(
  name: string,
  before: string | null | undefined,
  after: string | null | undefined,
): Omit<VariableChange, 'hosts'> {
  return isSecretName(name) || before === undefined || after === undefined || before === after
    ? { name }
    : { name, before, after };
}
