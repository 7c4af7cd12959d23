import { createHash } from 'node:crypto';
import { compareText } from '../../core/collections.js';
import { stringValue } from '../../core/make-value.js';
import { toPlain, valueAt, type Value } from '../../core/value.js';
import { withValueAt } from '../../formats/patch/edit.js';
import { placeOf, rewritten, textAt, type Resource } from './resource.js';

/** Kustomize swaps these, so that a hash never spells a word. */
const SWAPS: Readonly<Record<string, string>> = { 0: 'g', 1: 'h', 3: 'k', a: 'm', e: 't' };

/** As Go writes it, with sorted keys. */
function jsonOf(value: Value | undefined): string {
  if (value?.kind !== 'map') return JSON.stringify(value ? toPlain(value) : '');
  const entries = [...value.entries].sort(([left], [right]) => compareText(left, right));
  return `{${entries.map(([key, entry]) => `${JSON.stringify(key)}:${jsonOf(entry.value)}`).join(',')}}`;
}

function hashOf({ kind, written }: Resource): string {
  const optional = (key: string): string[] =>
    valueAt(written, key) ? [`"${key}":${jsonOf(valueAt(written, key))}`] : [];
  const common = [`"data":${jsonOf(valueAt(written, 'data'))}`, `"kind":"${kind}"`, '"name":""'];
  const fields =
    kind === 'Secret'
      ? [...common, ...optional('stringData'), `"type":${JSON.stringify(textAt(written, 'type'))}`]
      : [...optional('binaryData'), ...common];
  const json = `{${fields.join(',')}}`.replace(
    /[<>&\u2028\u2029]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return createHash('sha256')
    .update(json)
    .digest('hex')
    .slice(0, 10)
    .replace(/[013ae]/g, (digit) => SWAPS[digit] ?? digit);
}

/** A generated object with the hash of its content after its name. */
export function withHash(resource: Resource): Resource {
  if (resource.history.hash !== 'due') return resource;
  const name = stringValue(placeOf(resource), `${resource.name}-${hashOf(resource)}`);
  const renamed = rewritten(resource, withValueAt(resource.written, ['metadata', 'name'], name));
  return { ...renamed, history: { ...renamed.history, hash: 'added' } };
}
