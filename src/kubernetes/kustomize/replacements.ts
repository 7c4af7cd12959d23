import { LIMITS } from '../../core/limits.js';
import { stringValue } from '../../core/make-value.js';
import { SourceFile } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import { entryAt, fromPlain, isScalar, itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { withEntry } from '../../formats/patch/edit.js';
import { faults, type Site } from './faults.js';
import { stringsAt } from './kustomization.js';
import { fileAt } from './paths.js';
import { documentsIn } from './reading.js';
import { rewritten, textAt, withGap, type Accumulation, type Resource } from './resource.js';
import { selectorTest } from './selectors.js';

const DEFAULT_PATH = 'metadata.name';

/** `a.[b.c].[name=x].0`: a key in brackets may hold dots. */
function stepsOf(path: string): string[] {
  return (path.match(/\[[^[\]]*\]|(?:\\\.|[^.])+/g) ?? []).map((step) =>
    step.includes('=') ? step : step.replace(/^\[(.*)\]$/, '$1').replaceAll('\\.', '.'),
  );
}

function filterOf(step: string): { key: string; text: string } | undefined {
  const [, key, text = ''] = /^\[([^=]*)=(.*)\]$/.exec(step) ?? [];
  return key === undefined ? undefined : { key, text };
}

function picks(step: string, item: Value, index: number): boolean {
  const filter = filterOf(step);
  return filter
    ? textAt(item, ...(filter.key ? [filter.key] : [])) === filter.text
    : step === '*' || step === String(index);
}

function read(root: Value | undefined, step: string): Value | undefined {
  return root?.kind === 'list' ? root.items.find((item, index) => picks(step, item, index)) : valueAt(root, step);
}

/** Gives nothing where the path is not there. */
function write(
  old: Value | undefined,
  steps: readonly string[],
  set: (old: Value | undefined) => Value,
  createAt?: Value,
): Value | undefined {
  const [step, ...rest] = steps;
  if (!old && !createAt) return undefined;
  if (step === undefined) return set(old);
  const filter = filterOf(step);
  const parent =
    createAt && (!old || old.kind === 'null') ? fromPlain(filter || /^\d+$/.test(step) ? [] : {}, createAt) : old;
  if (parent?.kind === 'map') {
    const child = write(valueAt(parent, step), rest, set, createAt);
    return child && withEntry(parent, step, child);
  }
  if (parent?.kind !== 'list') return undefined;
  const changed = parent.items.map((item, index) =>
    picks(step, item, index) ? write(item, rest, set, createAt) : undefined,
  );
  if (changed.some(Boolean)) return { ...parent, items: parent.items.map((item, index) => changed[index] ?? item) };
  if (!createAt || !(filter ?? step === String(parent.items.length))) return undefined;
  const item = write(filter && fromPlain({ [filter.key]: filter.text }, createAt), rest, set, createAt);
  return item && { ...parent, items: [...parent.items, item] };
}

/** A scalar keeps the type of the one that it replaces. */
function replaced(old: Value | undefined, value: Value, options: Value | undefined): Value {
  if (!isScalar(value)) return value;
  const [delimiter, index, text] = [textAt(options, 'delimiter'), Number(textAt(options, 'index')), textAt(value)];
  if (delimiter) {
    const parts = textAt(old).split(delimiter);
    return stringValue(value, (index < 0 ? [text, ...parts] : parts.toSpliced(index, 1, text)).join(delimiter));
  }
  if (old?.kind === 'string') return value.kind === 'string' ? value : stringValue(value, text);
  return /^(?:true|false|0|-?[1-9]\d*)$/.test(text) ? fromPlain(JSON.parse(text) as number | boolean, value) : value;
}

function sourceOf({ db }: Site, from: Accumulation, source: Value, at: Value): Value | undefined {
  const found = from.resources.filter(selectorTest(source, 'replacement') ?? (() => false));
  const path = textAt(source, 'fieldPath') || DEFAULT_PATH;
  const value = found.length === 1 ? stepsOf(path).reduce<Value | undefined>(read, found[0]?.written) : undefined;
  if (!value && from.gaps.length === 0) {
    const name = stringAt(source, 'name');
    const meant =
      name && found.length === 0
        ? didYouMean(
            name.value,
            from.resources.map((each) => each.name),
          )
        : undefined;
    const [lack, words] =
      found.length === 1
        ? [`has no field ${quote(path)}`, 'fieldPath is missing for replacement source']
        : found.length === 0
          ? ['matches no object', 'nothing selected by']
          : ['matches several objects', 'multiple matches for selector'];
    db.note(faults, {
      kind: 'patch',
      at: (found.length === 1 ? valueAt(source, 'fieldPath') : name) ?? at,
      message: `The source of this replacement ${lack}${meant ? `; did you mean ${quote(meant)}?` : ''}`,
      help: `The build would stop with "${words}".`,
      identity: `source ${name?.value ?? ''} ${path}`,
    });
  }
  const delimiter = textAt(source, 'options', 'delimiter');
  if (!value || !delimiter) return value;
  return stringValue(value, textAt(value).split(delimiter)[Number(textAt(source, 'options', 'index'))] ?? '');
}

function replaceIn(from: Accumulation, target: Value, value: Value): Accumulation {
  const [select, options] = [valueAt(target, 'select'), valueAt(target, 'options')];
  const selects = select && selectorTest(select, 'replacement');
  const rejects = itemsAt(target, 'reject').map((reject) => selectorTest(reject, 'replacement'));
  if (!selects || rejects.includes(undefined)) return withGap(from, 'unsupported', target);
  const paths = stringsAt(target, 'fieldPaths').map((path) => path.value);
  const createAt = textAt(options, 'create') === 'true' ? target : undefined;
  const missed: string[] = [];
  const replaceAt = (resource: Resource, path: string): Resource => {
    const written = write(resource.written, stepsOf(path), (old) => replaced(old, value, options), createAt);
    if (written?.kind === 'map') return rewritten(resource, written);
    missed.push(path);
    return resource;
  };
  const resources = from.resources.map((resource) =>
    selects(resource) && !rejects.some((test) => test?.(resource))
      ? (paths.length > 0 ? paths : [DEFAULT_PATH]).reduce(replaceAt, resource)
      : resource,
  );
  // A path may also lead into YAML or JSON inside a text, or pick items by a pattern.
  return missed.length > 0 ? withGap({ ...from, resources }, 'unsupported', target) : { ...from, resources };
}

function applyOne(site: Site, from: Accumulation, replacement: Value): Accumulation {
  const source = entryAt(replacement, 'source');
  const value = source ? sourceOf(site, from, source.value, source.key) : valueAt(replacement, 'sourceValue');
  // A value that is copied into itself again and again would grow without bound.
  if (!value || isLarge(value)) return withGap(from, 'unsupported', replacement);
  return itemsAt(replacement, 'targets').reduce((result, target) => replaceIn(result, target, value), from);
}

function isLarge(root: Value): boolean {
  if (root.kind === 'string') return root.value.length > LIMITS.substitutedCharacters;
  const values: Value[] = [root];
  for (const value of values) {
    if (values.length > LIMITS.copiedValues) return true;
    if (value.kind === 'list') for (const item of value.items) values.push(item);
    if (value.kind === 'map') for (const entry of value.entries.values()) values.push(entry.value);
  }
  return false;
}

/** Applies one entry of `replacements`, or those in the file that it names. */
export function applyReplacement(site: Site, from: Accumulation, entry: Value): Accumulation {
  const path = stringAt(entry, 'path');
  if (!path) return applyOne(site, from, entry);
  const file = fileAt(site, path);
  if (!(file instanceof SourceFile)) return withGap(from, file.kind, path);
  const [root] = site.db.get(documentsIn, file) ?? [];
  if (!root) return withGap(from, 'broken', path);
  return (root.kind === 'list' ? root.items : [root]).reduce((result, each) => applyOne(site, result, each), from);
}
