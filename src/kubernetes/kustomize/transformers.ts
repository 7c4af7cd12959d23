import { replaceWithin } from '../../core/fix.js';
import { stringValue } from '../../core/make-value.js';
import { didYouMean } from '../../core/suggest.js';
import {
  entriesAt,
  itemsAt,
  stringAt,
  valueAt,
  type MapValue,
  type StringValue,
  type Value,
} from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { emptyMap, withEntry, withValueAt } from '../../formats/patch/edit.js';
import { fieldsFor } from './built-in-fields.js';
import { faults, type Site } from './faults.js';
import type { FieldSpec } from './field-spec.js';
import { appliesTo, mapItems, specOf, specs, updateFields } from './fields.js';
import {
  idsOf,
  isClusterWide,
  placeOf,
  rewritten,
  textAt,
  withGap,
  type Accumulation,
  type Resource,
} from './resource.js';

function mapContent(from: Accumulation, change: (resource: Resource) => MapValue): Accumulation {
  return { ...from, resources: from.resources.map((resource) => rewritten(resource, change(resource))) };
}

const SUBJECTS = specs('namespace', 'RoleBinding ClusterRoleBinding', 'subjects');

export function setNamespace(from: Accumulation, namespace: StringValue): Accumulation {
  const fields = fieldsFor('namespace', from.fields);
  const set = (old: Value | undefined): Value => (old && textAt(old) === namespace.value ? old : namespace);
  const setSubject = (subject: Value): Value =>
    subject.kind === 'map' && textAt(subject, 'name') === 'default'
      ? withEntry(subject, 'namespace', set(valueAt(subject, 'namespace')))
      : subject;
  return mapContent(from, (resource) => {
    const written = updateFields(
      resource,
      SUBJECTS,
      (list) => mapItems(list, setSubject),
      updateFields(resource, fields, set),
    );
    const isNamespace = resource.kind === 'Namespace' && resource.apiVersion === 'v1';
    if (isClusterWide(resource) && !isNamespace) return written;
    const path = ['metadata', isNamespace ? 'name' : 'namespace'];
    return withValueAt(written, path, set(valueAt(written, ...path)));
  });
}

const NEVER_RENAMED = new Set(['CustomResourceDefinition', 'APIService', 'Namespace']);

export function addToNames(from: Accumulation, prefix: string, suffix: string): Accumulation {
  if (prefix + suffix === '') return from;
  const resources = from.resources.map((resource) => {
    if (NEVER_RENAMED.has(resource.kind)) return resource;
    const name = stringValue(placeOf(resource), prefix + resource.name + suffix);
    const { history, ...renamed } = rewritten(resource, withValueAt(resource.written, ['metadata', 'name'], name));
    const [prefixes, suffixes] = [history.prefixes.concat(prefix || []), history.suffixes.concat(suffix || [])];
    return { ...renamed, history: { ...history, prefixes, suffixes } };
  });
  return { ...from, resources };
}

/** Adds labels or annotations to the mappings at `fields`. */
export function addPairs(from: Accumulation, pairs: Value | undefined, fields: readonly FieldSpec[]): Accumulation {
  if (pairs?.kind !== 'map' || pairs.entries.size === 0) return from;
  const add = (old: Value): Value => ({
    ...(old.kind === 'map' ? old : emptyMap(pairs)),
    entries: new Map([...entriesAt(old), ...pairs.entries]),
  });
  return mapContent(from, (resource) => updateFields(resource, fields, add));
}

/** Applies one entry of `labels`. */
export function addLabels(from: Accumulation, entry: Value): Accumulation {
  const includes = (what: string): boolean => textAt(entry, `include${what}`) === 'true';
  const use = includes('Selectors') ? 'commonLabels' : includes('Templates') ? 'templateLabels' : 'labels';
  const own = itemsAt(entry, 'fields').map((field) => specOf(use, field));
  return addPairs(from, valueAt(entry, 'pairs'), [...own, ...fieldsFor(use, from.fields)]);
}

export function setReplicas({ db }: Site, from: Accumulation, entry: Value): Accumulation {
  const [name, count] = [stringAt(entry, 'name'), valueAt(entry, 'count')];
  if (!name || !count) return from;
  const fields = fieldsFor('replicas', from.fields);
  const scalable = from.resources.filter((resource) => fields.some((field) => appliesTo(field, resource)));
  const named = new Set(scalable.filter((resource) => idsOf(resource).some((id) => id.name === name.value)));
  if (named.size > 0 || from.gaps.length > 0)
    return mapContent(from, (resource) =>
      named.has(resource) ? updateFields(resource, fields, () => count) : resource.written,
    );
  const meant = didYouMean(
    name.value,
    scalable.map((resource) => resource.name),
  );
  db.note(faults, {
    kind: 'patch',
    at: name,
    message: `"replicas" names ${quote(name.value)}, which is no Deployment or StatefulSet here${meant ? `; did you mean ${quote(meant)}?` : ''}`,
    help: 'The build would stop with "does not match a config with the following GVK".',
    identity: `replicas ${name.value}`,
  });
  return withGap(from, 'broken', name);
}

function partsOfImage(image: string): { name: string; tag: string; digest: string } {
  const [tagged = '', digest = ''] = image.split('@');
  const colon = tagged.indexOf(':', tagged.indexOf('/') + 1);
  return colon < 0
    ? { name: tagged, tag: '', digest }
    : { name: tagged.slice(0, colon), tag: tagged.slice(colon + 1), digest };
}

function retagged(image: StringValue, entry: Value): StringValue {
  const old = partsOfImage(image.value);
  const [name, newTag, newDigest, suffix] = ['newName', 'newTag', 'digest', 'tagSuffix'].map((key) =>
    textAt(entry, key),
  );
  const [tag, digest] =
    newTag || newDigest ? [newTag, newDigest] : suffix ? [old.tag + suffix, ''] : [old.tag, old.digest];
  const at = valueAt(entry, 'newTag') ?? valueAt(entry, 'digest') ?? valueAt(entry, 'newName') ?? image;
  return stringValue(
    at,
    `${name === '' ? old.name : (name ?? '')}${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`,
  );
}

/** Kustomize takes any list of containers, however deep and in whatever kind. */
function inContainers(value: Value, update: (image: Value) => Value, isContainer = false): Value {
  if (value.kind === 'list') return mapItems(value, (item) => inContainers(item, update, isContainer));
  if (value.kind !== 'map') return value;
  let map = value;
  for (const [key, { value: child }] of value.entries) {
    const holdsContainers = child.kind === 'list' && (key === 'containers' || key === 'initContainers');
    map = withEntry(
      map,
      key,
      isContainer && key === 'image' ? update(child) : inContainers(child, update, holdsContainers),
    );
  }
  return map;
}

export function setImage({ db, folder, isShared }: Site, from: Accumulation, entry: Value): Accumulation {
  const name = stringAt(entry, 'name');
  if (!name) return from;
  const seen = new Set<string>();
  const update = (image: Value): Value => {
    if (image.kind !== 'string') return image;
    const { name: own, tag } = partsOfImage(image.value);
    const isNamed = [own, `${own}:${tag}`, image.value].includes(name.value);
    seen.add(isNamed ? name.value : own);
    return isNamed ? retagged(image, entry) : image;
  };
  const fields = fieldsFor('images', from.fields);
  const result = mapContent(from, (resource) => {
    const written = resource.kind === 'CustomResourceDefinition' ? undefined : inContainers(resource.written, update);
    return written?.kind === 'map' ? updateFields(resource, fields, update, written) : resource.written;
  });
  if (seen.has(name.value) || from.gaps.length > 0 || isShared) return result;
  // The name is a pattern to Kustomize.
  if (/[*+?[(|\\$]/.test(name.value)) return withGap(result, 'unsupported', name);
  const meant =
    didYouMean(name.value, seen) ??
    [...seen].find((image) => image.endsWith(`/${name.value}`) || name.value.endsWith(`/${image}`));
  db.note(faults, {
    kind: 'unmatched-target',
    unmatchedIn: folder,
    at: name,
    message: `No container here has the image ${quote(name.value)}${meant ? `; did you mean ${quote(meant)}?` : ''}`,
    help: 'Kustomize silently skips the entry, so the old image stays. Write the name as the container has it, with its registry.',
    fix: meant ? replaceWithin(name, name.value, meant, 'unsafe') : undefined,
    identity: `image ${name.value}`,
  });
  return result;
}
