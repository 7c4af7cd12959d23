import { mapValue, stringValue } from '../../../core/make-value.js';
import type { Span } from '../../../core/source-file.js';
import { isEmpty, type MapValue, type Value } from '../../../core/value.js';
import { compareMinors } from '../../../core/version.js';
import { withValueAt } from '../../../formats/patch/edit.js';
import type { Patch } from '../config/patch.js';
import { MAIN } from '../shapes.js';

/** A tool's own settings, as the patch that sets them: each value at its path, as `valuesAt` writes one. */
export function patchFrom(at: Span, settings: readonly (readonly [path: string, value: Value | undefined])[]): Patch {
  const documents = new Map<string, MapValue>();
  for (const [path, value] of settings) {
    if (!value || isEmpty(value)) continue;
    const [first = '', ...rest] = path.split('.');
    const [kind, steps] = /^[A-Z]/.test(first) ? [first, rest] : [MAIN, [first, ...rest]];
    documents.set(kind, withValueAt(documents.get(kind) ?? newDocument(kind, value), steps, value));
  }
  return { at, roots: [...documents.values()], isComplete: true };
}

/** It has the keys of `body`, if that is a mapping. */
export function newDocument(kind: string, at: Span, body?: Value): MapValue {
  const header = Object.entries(kind === MAIN ? {} : { apiVersion: 'v1alpha1', kind });
  const { entries, ...map } = mapValue(
    at,
    header.map(([key, text]) => [stringValue(at, key), stringValue(at, text)]),
  );
  return { ...map, entries: new Map([...entries, ...(body?.kind === 'map' ? body.entries : [])]) };
}

export function hasKubernetesDocuments(contract: string | undefined): boolean {
  return contract !== undefined && compareMinors(contract, '1.14') >= 0;
}
