import { memoize } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { mapValue, stringValue } from '../../core/make-value.js';
import { SourceFile, type Span } from '../../core/source-file.js';
import { withoutSops, withUnknowns } from '../../core/unknowns.js';
import { fromPlain, isEmpty, type MapValue, type Value } from '../../core/value.js';
import { problems } from '../../formats/problem.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import { openWhole } from '../../repo/documents.js';
import type { Db } from '../../workspace/query.js';
import { helmValuesIn } from '../kustomize/index.js';
import { isTemplate } from '../templating.js';
import type { HelmRelease } from './release.js';

/** Values from one place. `unknown` is a place that we cannot read, and nothing is one that is not given. */
export type Layer = Value | 'unknown' | undefined;

/** Mappings merge, and anything else replaces. A null stays, since it removes the chart's default. */
function merge(weak: MapValue, strong: MapValue): MapValue {
  const entries = new Map(weak.entries);
  for (const [name, entry] of strong.entries) {
    const old = entries.get(name)?.value;
    entries.set(
      name,
      old?.kind === 'map' && entry.value.kind === 'map' ? { ...entry, value: merge(old, entry.value) } : entry,
    );
  }
  return { kind: 'map', entries, file: strong.file, start: strong.start, end: strong.end };
}

/** Weakest first. */
export function merged(layers: readonly Layer[], at: Span): Pick<HelmRelease, 'values' | 'isComplete'> {
  let [values, isComplete] = [mapValue(at, []), true];
  if (layers.length > LIMITS.valuesLayers) return { values, isComplete: false };
  for (const layer of layers) {
    if (layer !== 'unknown' && layer?.kind === 'map') values = merge(values, layer);
    else if (layer === 'unknown' || !isEmpty(layer)) isComplete = false;
  }
  return { values, isComplete };
}

/** Many releases may share a file, which is read once. */
const layerOf = memoize((root: Value): Value => withUnknowns(withoutSops(root)));

export function fileLayers(db: Db, path: string | undefined): Layer[] {
  const opening = path === undefined ? undefined : db.sniff(path);
  const file = opening instanceof SourceFile ? openWhole(db, opening) : undefined;
  return (file && db.get(helmValuesIn, file))?.map(layerOf) ?? ['unknown'];
}

/** YAML inside a string, as it is written. */
export function textLayers(db: Db, text: Value | undefined, name: string): Layer[] {
  if (text?.kind !== 'string') return [text];
  if (/^(?:ENC\[|\$[({]\w+[)}]\s*$)/.test(text.value)) return ['unknown'];
  // A generator's text is a whole file.
  const isFile = text.start === 0 && text.file.text === text.value;
  if (isFile && !text.file.derivation) return fileLayers(db, text.file.path);
  const parsed = parseYaml(embeddedDocument(text, name), 'kubernetes');
  if (parsed.problems.length === 0) return parsed.documents.map(withUnknowns);
  if (!isTemplate(text.value)) for (const problem of parsed.problems) db.note(problems, problem);
  return ['unknown'];
}

const SET_SCALAR = /^(?:true|false|null|0|-?[1-9]\d{0,14})$/;

/** One value at a dotted path, typed as `helm --set` does. A path into a list is not followed. */
export function setLayer(path: Value | undefined, given: Value | undefined, isText = false): Layer {
  if (path?.kind !== 'string' || !given || path.value.includes('[')) return 'unknown';
  const names = path.value.split(/(?<!\\)\./);
  if (names.length > LIMITS.nesting) return 'unknown';
  const isTyped = !isText && given.kind === 'string' && SET_SCALAR.test(given.value);
  const value = isTyped ? fromPlain(JSON.parse(given.value) as boolean | number | null, given) : withUnknowns(given);
  return names.reduceRight(
    (inner, name) => mapValue(given, [[stringValue(path, name.replaceAll('\\.', '.')), inner]]),
    value,
  );
}
