import { CIPHERTEXT } from '../../core/classify.js';
import { replaceWithin } from '../../core/fix.js';
import { mapValue, stringValue } from '../../core/make-value.js';
import { nameOf } from '../../core/paths.js';
import { SourceFile } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import {
  entriesAt,
  entryAt,
  fromPlain,
  itemsAt,
  stringAt,
  valueAt,
  type Entry,
  type MapValue,
  type StringValue,
  type Value,
} from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { emptyMap, withEntry, withValueAt } from '../../formats/patch/edit.js';
import { listScanned, listSkipped } from '../../repo/listing.js';
import type { Gap } from '../target.js';
import { faults, type Site } from './faults.js';
import { stringsAt } from './kustomization.js';
import { fileAt } from './paths.js';
import { helmValuesIn } from './reading.js';
import {
  answersTo,
  NO_HISTORY,
  resourceOf,
  textAt,
  titleOf,
  withGap,
  type Accumulation,
  type Resource,
} from './resource.js';

interface Data {
  readonly pairs: Entry[];
  readonly gaps: Gap[];
  /** An env file whose keys cannot be seen. */
  unread?: StringValue;
}

function refuse({ db }: Site, at: Value, message: string, words: string, identity = words): Gap {
  db.note(faults, { kind: 'generator', at, message, help: `The build would stop with "${words}".`, identity });
  return { kind: 'broken', at };
}

function envPairs(file: SourceFile): Entry[] {
  return [...file.text.matchAll(/^([ \t]*)([^\s#=][^=\r\n]*)=?(.*)/gm)].map(
    ({ index, 0: line, 1: indent = '', 2: key = '', 3: value = '' }) => ({
      key: stringValue(file.span(index + indent.length, index + indent.length + key.length), key),
      value: stringValue(file.span(index + line.length - value.length, index + line.length), value),
    }),
  );
}

function literalPair(literal: StringValue): Entry | undefined {
  const split = literal.value.indexOf('=');
  const text = literal.value.slice(split + 1).replace(/^(["'])(.*)\1$/s, '$2');
  return split > 0
    ? { key: stringValue(literal, literal.value.slice(0, split)), value: stringValue(literal, text) }
    : undefined;
}

function dataOf(site: Site, generator: Value, isValuesKey: (key: string) => boolean): Data {
  const data: Data = { pairs: [], gaps: [] };
  for (const at of [...stringsAt(generator, 'envs'), ...[stringAt(generator, 'env') ?? []].flat()]) {
    const file = fileAt(site, at);
    if (!(file instanceof SourceFile)) {
      data.gaps.push(file);
      data.unread = at;
    } else if (CIPHERTEXT.test(file.text)) {
      listSkipped(site.db, file.path, 'it is encrypted');
      data.unread = at;
    } else {
      listScanned(site.db, file.path, 'generator-input');
      for (const pair of envPairs(file)) if (!String(pair.key.value).startsWith('sops_')) data.pairs.push(pair);
    }
  }
  for (const literal of stringsAt(generator, 'literals')) {
    const pair = literalPair(literal);
    if (pair) data.pairs.push(pair);
    else data.gaps.push(refuse(site, literal, 'This literal is not of the form key=value', 'invalid literal source'));
  }
  for (const at of stringsAt(generator, 'files')) {
    const split = at.value.indexOf('=');
    const path = at.value.slice(split + 1);
    const key = stringValue(at, split > 0 ? at.value.slice(0, split) : nameOf(path));
    const file = fileAt(site, at, path);
    if (file instanceof SourceFile) {
      if (isValuesKey(key.value)) site.db.get(helmValuesIn, file);
      data.pairs.push({ key, value: stringValue(file.span(0, file.text.length), file.text) });
    } else {
      data.pairs.push({
        key,
        value: { kind: 'unknown', reason: 'expression', file: at.file, start: at.start, end: at.end },
      });
      data.gaps.push(file);
    }
  }
  const seen = new Set<unknown>();
  for (const { key } of data.pairs)
    if (seen.size === seen.add(key.value).size)
      data.gaps.push(
        refuse(
          site,
          key,
          `The key ${quote(String(key.value))} is generated twice`,
          'illegally repeats the key',
          String(key.value),
        ),
      );
  return data;
}

/** Kustomize breaks long lines, and that goes into the hash. */
function encoded(value: Value): Value {
  if (value.kind !== 'string') return value;
  if (/ENC\[/.test(value.value)) return { ...value, kind: 'unknown', reason: 'encrypted' };
  const text = Buffer.from(value.value).toString('base64');
  return stringValue(value, text.length < 70 ? text : text.replace(/.{1,70}/g, '$&\n'));
}

function withPairs(into: MapValue, path: readonly string[], ...layers: readonly (Value | undefined)[]): MapValue {
  const entries = new Map(layers.flatMap((layer) => [...entriesAt(layer)]));
  return entries.size > 0 ? withValueAt(into, path, { ...emptyMap(layers.findLast(Boolean) ?? into), entries }) : into;
}

function generated(
  kind: string,
  name: StringValue,
  generator: Value,
  { pairs, unread }: Data,
  shared: Value | undefined,
): Resource {
  const text = (value: string): StringValue => stringValue(name, value);
  const options = [shared, valueAt(generator, 'options')];
  const isOn = (option: string): boolean => options.some((each) => textAt(each, option) === 'true');
  let written = mapValue(generator, [
    [text('apiVersion'), text('v1')],
    [text('kind'), text(kind)],
  ]);
  written = withValueAt(written, ['metadata', 'name'], name);
  const namespace = stringAt(generator, 'namespace');
  if (namespace) written = withValueAt(written, ['metadata', 'namespace'], namespace);
  for (const field of ['labels', 'annotations'])
    written = withPairs(written, ['metadata', field], ...options.map((each) => valueAt(each, field)));
  const data = mapValue(
    generator,
    pairs.map(({ key, value }) => [key, kind === 'Secret' ? encoded(value) : value]),
  );
  if (unread) {
    const { file, start, end } = unread;
    written = withEntry(written, 'data', { kind: 'unknown', reason: 'encrypted', file, start, end });
  } else if (kind === 'Secret' || pairs.length > 0) written = withEntry(written, 'data', data);
  if (kind === 'Secret') written = withEntry(written, 'type', stringAt(generator, 'type') ?? text('Opaque'));
  if (isOn('immutable')) written = withEntry(written, 'immutable', fromPlain(true, name));
  return resourceOf(written, {
    ...NO_HISTORY,
    isGenerated: true,
    hash: isOn('disableNameSuffixHash') ? undefined : 'due',
  });
}

/** The new object in the place of the old, whose name, labels and, on a merge, data it keeps. */
function absorbed(old: Resource, next: Resource, isMerge: boolean): Resource {
  let written = withValueAt(next.written, ['metadata'], mapValue(next.written, []));
  for (const key of ['name', 'namespace']) {
    const value = valueAt(old.written, 'metadata', key);
    if (value) written = withValueAt(written, ['metadata', key], value);
  }
  for (const path of [
    ['metadata', 'labels'],
    ['metadata', 'annotations'],
    ...(isMerge ? [['data'], ['binaryData']] : []),
  ])
    written = withPairs(written, path, valueAt(old.written, ...path), valueAt(next.written, ...path));
  const unseen = [next, ...(isMerge ? [old] : [])]
    .map((each) => valueAt(each.written, 'data'))
    .find((data) => data?.kind === 'unknown');
  if (unseen) written = withEntry(written, 'data', unseen);
  return resourceOf(written, { ...old.history, hash: next.history.hash && old.history.hash });
}

function isHelmValuesOf(name: string, resources: readonly Resource[]): (key: string) => boolean {
  return (key) =>
    resources.some(
      ({ kind, written }) =>
        kind === 'HelmRelease' &&
        itemsAt(written, 'spec', 'valuesFrom').some(
          (source) =>
            textAt(source, 'name') === name &&
            !textAt(source, 'targetPath') &&
            (textAt(source, 'valuesKey') || 'values.yaml') === key,
        ),
    );
}

/** Applies one entry of `configMapGenerator` or `secretGenerator`. `shared` is the `generatorOptions`. */
export function generate(
  site: Site,
  from: Accumulation,
  kind: string,
  generator: Value,
  shared: Value | undefined,
): Accumulation {
  const name = stringAt(generator, 'name');
  if (!name)
    return withGap(from, 'broken', refuse(site, generator, 'This generator has no "name"', 'must have a name').at);
  const data = dataOf(site, generator, isHelmValuesOf(name.value, from.resources));
  const next = generated(kind, name, generator, data, shared);
  const behavior = textAt(generator, 'behavior');
  const changes = behavior === 'merge' || behavior === 'replace';
  const old = from.resources.find((resource) => answersTo(resource, next));
  const result = { ...from, gaps: [...from.gaps, ...data.gaps] };
  if (old && changes)
    return {
      ...result,
      resources: from.resources.map((each) => (each === old ? absorbed(old, next, behavior === 'merge') : each)),
    };
  if (!old && !changes) return { ...result, resources: [...from.resources, next] };
  if (old)
    return withGap(
      result,
      'broken',
      refuse(
        site,
        name,
        `${titleOf(next)} exists already, so this generator needs "behavior: merge" or "behavior: replace"`,
        'behavior must be merge or replace',
        name.value,
      ).at,
    );
  if (from.gaps.length > 0) return result;
  const meant = didYouMean(
    name.value,
    from.resources.filter((each) => each.kind === kind).map((each) => each.name),
  );
  site.db.note(faults, {
    kind: 'generator',
    at: meant ? name : (entryAt(generator, 'behavior')?.value ?? name),
    message: `There is no ${titleOf(next)} to ${behavior}${meant ? `; did you mean ${quote(meant)}?` : ''}`,
    help: 'The build would stop with "does not exist; cannot merge or replace". Give the name and namespace that the base has, or remove "behavior".',
    fix: meant ? replaceWithin(name, name.value, meant, 'unsafe') : undefined,
    identity: name.value,
  });
  return withGap(result, 'broken', name);
}
