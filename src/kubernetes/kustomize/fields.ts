import { stringValue } from '../../core/make-value.js';
import { itemsAt, valueAt, type MapValue, type Value } from '../../core/value.js';
import { emptyMap, withEntry } from '../../formats/patch/edit.js';
import type { FieldSpec } from './field-spec.js';
import { groupOf, textAt, versionOf, type Resource } from './resource.js';

/** One spec for each kind and path. Both are lists with spaces, and a path that starts with `+` is created. */
export function specs(use: string, kinds: string, paths: string, names?: string): FieldSpec[] {
  return kinds.split(' ').flatMap((kind) =>
    paths
      .trim()
      .split(/\s+/)
      .map((path) => ({ use, kind, path: stepsOf(path.replace(/^\+/, '')), create: path.startsWith('+'), names })),
  );
}

function stepsOf(path: string): string[] {
  return path.split(/(?<!\\)\//).flatMap((step) => step.replaceAll('\\/', '/') || []);
}

export function specOf(use: string, item: Value, names?: string): FieldSpec {
  const [kind = '', group, version, path = ''] = ['kind', 'group', 'version', 'path'].map((key) => textAt(item, key));
  return { use, kind, group, version, path: stepsOf(path), create: textAt(item, 'create') === 'true', names };
}

/** The specs of a `configurations` file. */
export function configuredFields(root: Value): FieldSpec[] {
  return [...(root.kind === 'map' ? root.entries.keys() : [])].flatMap((use) =>
    itemsAt(root, use).flatMap((item) =>
      use === 'nameReference'
        ? itemsAt(item, 'fieldSpecs').map((spec) => specOf(use, spec, textAt(item, 'kind')))
        : specOf(use, item),
    ),
  );
}

export function appliesTo({ kind, group, version }: FieldSpec, resource: Resource): boolean {
  return (
    (!kind || kind === resource.kind) &&
    (!group || group === groupOf(resource)) &&
    (!version || version === versionOf(resource))
  );
}

/** Is given the field's value, or an empty text where the field is being created. */
export type Update = (value: Value, parent: MapValue) => Value;

export function mapItems(list: Value, change: (item: Value) => Value): Value {
  if (list.kind !== 'list') return list;
  const items = list.items.map(change);
  return items.every((item, index) => item === list.items[index]) ? list : { ...list, items };
}

function updateAt(value: Value, path: readonly string[], create: boolean, update: Update): Value {
  if (value.kind === 'list') return mapItems(value, (item) => updateAt(item, path, create, update));
  const [step, ...rest] = path;
  if (value.kind !== 'map' || step === undefined) return value;
  const key = step.replace(/\[\]$/, '');
  const found = valueAt(value, key);
  const isAbsent = !found || found.kind === 'null';
  if (isAbsent && (!create || key !== step)) return value;
  const child = !isAbsent ? found : rest.length > 0 ? emptyMap(value) : stringValue(value, '');
  const next = rest.length > 0 ? updateAt(child, rest, create, update) : update(child, value);
  return next === child ? value : withEntry(value, key, next);
}

/** The object's content after `update` has seen each of the fields that it has. */
export function updateFields(
  resource: Resource,
  fields: readonly FieldSpec[],
  update: Update,
  from = resource.written,
): MapValue {
  let written: Value = from;
  for (const field of fields)
    if (appliesTo(field, resource)) written = updateAt(written, field.path, field.create, update);
  return written.kind === 'map' ? written : from;
}
