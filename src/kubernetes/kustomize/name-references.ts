import { groupBy } from '../../core/collections.js';
import { stringValue } from '../../core/make-value.js';
import { valueAt, type MapValue, type Value } from '../../core/value.js';
import { withEntry } from '../../formats/patch/edit.js';
import { fieldsFor } from './built-in-fields.js';
import type { FieldSpec } from './field-spec.js';
import { mapItems, updateFields } from './fields.js';
import { idsOf, isClusterWide, namespaceOf, rewritten, textAt, type Accumulation, type Resource } from './resource.js';

/** Whether the outer kustomizations gave both the same prefixes or suffixes. */
function endAlike(ours: readonly string[], theirs: readonly string[], emptyWillDo: boolean): boolean {
  const shared = Math.min(ours.length, theirs.length);
  return shared === 0
    ? emptyWillDo || ours.length === theirs.length
    : ours.slice(-shared).join() === theirs.slice(-shared).join();
}

function theOneAmong(candidates: readonly Resource[], { history }: Resource): Resource | undefined {
  let found = candidates;
  for (const emptyWillDo of [true, false])
    if (found.length > 1)
      found = found.filter((each) =>
        (['prefixes', 'suffixes'] as const).every((end) => endAlike(each.history[end], history[end], emptyWillDo)),
      );
  return found.every(({ name }) => name === found[0]?.name) ? found[0] : undefined;
}

type Finder = (kind: string, name: string) => readonly Resource[];

function follow(referrer: Resource, field: FieldSpec, find: Finder, value: Value, parent: MapValue): Value {
  if (value.kind === 'list') return mapItems(value, (item) => follow(referrer, field, find, item, parent));
  const name = value.kind === 'map' ? valueAt(value, 'name') : value;
  const kind = field.names ?? '';
  if (name?.kind !== 'string' || (field.path[0] === 'roleRef' && textAt(parent, 'kind') !== kind)) return value;
  const namespace = textAt(value, 'namespace');
  const isVisible = (each: Resource): boolean =>
    namespace
      ? idsOf(each).some((id) => namespaceOf(each, id) === namespace)
      : isClusterWide(referrer) || isClusterWide(each) || namespaceOf(each) === namespaceOf(referrer);
  const found = theOneAmong(find(kind, name.value).filter(isVisible), referrer);
  if (!found) return value;
  const renamed = found.name === name.value ? name : stringValue(name, found.name);
  if (value.kind !== 'map') return renamed;
  const moved =
    found.namespace && found.namespace !== namespace ? valueAt(found.written, 'metadata', 'namespace') : undefined;
  return withEntry(moved ? withEntry(value, 'namespace', moved) : value, 'name', renamed);
}

/** Makes the fields that name a renamed or moved object follow it. */
export function withReferencesFixed({ resources, fields }: Accumulation): readonly Resource[] {
  const former = resources.flatMap((resource) =>
    [...new Set(resource.history.ids.map(({ kind, name }) => `${kind} ${name}`))].map((key) => ({ key, resource })),
  );
  if (former.length === 0) return resources;
  const byName = groupBy(former, ({ key }) => key);
  const find: Finder = (kind, name) => byName.get(`${kind} ${name}`)?.map(({ resource }) => resource) ?? [];
  const kinds = new Set(former.map(({ resource }) => resource.kind));
  const byKind = groupBy(fieldsFor('nameReference', fields), ({ kind, names = '' }) =>
    kinds.has(names) ? kind : undefined,
  );
  return resources.map((referrer) => {
    let { written } = referrer;
    for (const field of [...(byKind.get(referrer.kind) ?? []), ...(byKind.get('') ?? [])])
      written = updateFields(
        referrer,
        [{ ...field, create: false }],
        (value, parent) => follow(referrer, field, find, value, parent),
        written,
      );
    return rewritten(referrer, written);
  });
}
