import { replaceWithin } from '../../core/fix.js';
import { SourceFile } from '../../core/source-file.js';
import { didYouMean } from '../../core/suggest.js';
import { entryAt, isEmpty, stringAt, valueAt, type MapValue, type StringValue, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { emptyMap, withEntry, withoutEntry, withValueAt } from '../../formats/patch/edit.js';
import { applyJsonPatch, type PatchFailure } from '../../formats/patch/json-patch.js';
import { mergePatch } from '../../formats/patch/merge.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import { defineQuery } from '../../workspace/query.js';
import type { Gap } from '../target.js';
import { faults, type Site } from './faults.js';
import { strategyFor } from './merge-keys.js';
import { fileAt } from './paths.js';
import { documentsIn, objectsAmong } from './reading.js';
import {
  answersTo,
  idsOf,
  namespaceOf,
  placeOf,
  resourceOf,
  rewritten,
  textAt,
  titleOf,
  withGap,
  type Accumulation,
  type Resource,
} from './resource.js';
import { selectorTest } from './selectors.js';

const inlinePatch = defineQuery('an inline patch', (_, text: StringValue) => embeddedDocument(text, 'patch.yaml'));

function documentsOf(site: Site, entry: Value): readonly Value[] | Gap {
  const isInline = entry.kind === 'string' && /\n|: /.test(entry.value);
  const [text, path] = isInline ? [entry] : [stringAt(entry, 'patch'), stringAt(entry) ?? stringAt(entry, 'path')];
  const file = text?.value ? site.db.get(inlinePatch, text) : path && fileAt(site, path);
  if (!file)
    return refuse(site, entry, 'This patch has neither "path" nor "patch"', 'must specify one of patch and path');
  if (!(file instanceof SourceFile)) return file;
  // A key that is repeated in a patch may never reach the output.
  const parsed = parseYaml(file, 'kubernetes');
  const isOperations = parsed.problems.length === 0 && file.derivation && parsed.documents[0]?.kind === 'list';
  return (isOperations ? parsed.documents : site.db.get(documentsIn, file)) ?? { kind: 'broken', at: entry };
}

function refuse({ db }: Site, at: Value, message: string, words: string): Gap {
  db.note(faults, { kind: 'patch', at, message, help: `The build would stop with "${words}".`, identity: words });
  return { kind: 'broken', at };
}

function withBroken(from: Accumulation, { kind, at }: Gap): Accumulation {
  return withGap(from, kind, at);
}

/** Unless its options allow it, a patch changes neither the kind nor the name. */
function merged(resource: Resource, patch: MapValue, options: Value | undefined): Resource[] {
  const allows = (option: string): boolean => textAt(options, option) === 'true';
  let changes = withoutEntry(patch, 'apiVersion');
  if (!allows('allowKindChange')) changes = withoutEntry(changes, 'kind');
  const metadata = valueAt(patch, 'metadata');
  if (metadata?.kind === 'map') {
    const rest = withoutEntry(metadata, 'namespace');
    changes = withEntry(changes, 'metadata', allows('allowNameChange') ? rest : withoutEntry(rest, 'name'));
  }
  const written = mergePatch(resource.written, changes, strategyFor(resource));
  if (written?.kind !== 'map') return [];
  const isReplaced = textAt(patch, '$patch') === 'replace';
  return [rewritten(resource, isReplaced ? withIdentityOf(resource, written) : written)];
}

function withIdentityOf({ written }: Resource, content: MapValue): MapValue {
  return [['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'namespace']].reduce((result, path) => {
    const value = valueAt(written, ...path);
    return value ? withValueAt(result, path, value) : result;
  }, content);
}

function whyUnmatched(wanted: Resource, resources: readonly Resource[]): string {
  const ofKind = resources.filter(({ kind }) => kind === wanted.kind);
  const namesake = ofKind.find((resource) => idsOf(resource).some(({ name }) => name === wanted.name));
  if (!namesake) {
    const meant = didYouMean(
      wanted.name,
      ofKind.map(({ name }) => name),
    );
    return meant ? `; did you mean ${quote(meant)}?` : '';
  }
  return namesake.apiVersion === wanted.apiVersion
    ? `: that object is in the namespace ${quote(namespaceOf(namesake))}`
    : `: that object has the apiVersion ${quote(namesake.apiVersion)}`;
}

function mergeByName(site: Site, from: Accumulation, patch: MapValue, options: Value | undefined): Accumulation {
  const wanted = resourceOf(patch);
  const found = from.resources.filter((resource) => answersTo(resource, wanted));
  if (found.length === 1)
    return {
      ...from,
      resources: from.resources.flatMap((each) => (each === found[0] ? merged(each, patch, options) : each)),
    };
  if (from.gaps.length > 0) return from;
  if (found.length === 0)
    site.db.note(faults, {
      kind: 'patch',
      at: placeOf(wanted),
      message: `This patch for ${titleOf(wanted)} matches no object${whyUnmatched(wanted, from.resources)}`,
      help: 'The build would stop with "failed to find unique target for patch". Without a "target", a patch needs the apiVersion, kind, name and namespace of its object.',
      identity: `${wanted.kind} ${wanted.name}`,
      unmatchedIn: site.isShared ? undefined : site.folder,
    });
  return withGap(from, 'broken', patch);
}

function noteFailure({ db }: Site, resource: Resource, { at, why, step, meant, operation }: PatchFailure): void {
  db.note(faults, {
    kind: 'patch',
    at,
    message: `This patch fails on ${titleOf(resource)}: ${why}${meant ? `; did you mean ${quote(meant)}?` : ''}`,
    help: 'The build would stop at this operation. "add" needs the parent of its path to exist, and "remove" the path itself. Write a "/" inside a key as "~1".',
    related: [{ at: placeOf(resource), message: 'The object' }],
    fix: step && meant ? replaceWithin(at, step, meant, 'unsafe') : undefined,
    identity: `${textAt(operation, 'op')} ${textAt(operation, 'path')}`,
  });
}

/** Kustomize keeps its own annotations on an object while it builds, so a patch may add to them. */
function operated(resource: Resource, operations: readonly Value[]): { result: Resource; failure?: PatchFailure } {
  const { written } = resource;
  const path = ['metadata', 'annotations'];
  const before = isEmpty(valueAt(written, ...path)) ? withValueAt(written, path, emptyMap(written)) : written;
  const { value, failure } = applyJsonPatch(before, operations);
  const metadata = valueAt(value, 'metadata');
  if (failure || value.kind !== 'map' || metadata?.kind !== 'map') return { result: resource, failure };
  const isBare = isEmpty(valueAt(value, ...path));
  return {
    result: rewritten(resource, isBare ? withEntry(value, 'metadata', withoutEntry(metadata, 'annotations')) : value),
  };
}

function noteUnmatched({ db, folder }: Site, entry: Value, resources: readonly Resource[]): void {
  const [kind, name] = ['kind', 'name'].map((key) => stringAt(entry, 'target', key));
  const ofKind = resources.filter((resource) => !kind || resource.kind === kind.value);
  const typo = ofKind.length > 0 ? name : kind;
  const meant =
    typo &&
    didYouMean(typo.value, ofKind.length > 0 ? ofKind.map((each) => each.name) : resources.map((each) => each.kind));
  // A target without a name is a policy for whatever may be there.
  if (!name && !meant) return;
  db.note(faults, {
    kind: 'unmatched-target',
    unmatchedIn: folder,
    at: typo ?? entryAt(entry, 'target')?.key ?? entry,
    message: `The target of this patch matches no object${meant ? `; did you mean ${quote(meant)}?` : ''}`,
    help: 'Kustomize silently skips the patch. Check the kind, name, namespace, group and version of the target.',
    fix: typo && meant ? replaceWithin(typo, typo.value, meant, 'unsafe') : undefined,
    identity: `${kind?.value ?? ''} ${name?.value ?? ''}`,
  });
}

/** Applies one entry of `patches`, `patchesStrategicMerge` or `patchesJson6902`. */
export function applyPatch(site: Site, from: Accumulation, entry: Value): Accumulation {
  const documents = documentsOf(site, entry);
  if ('kind' in documents) return withBroken(from, documents);
  const [first] = documents;
  const operations = first?.kind === 'list' ? first.items : undefined;
  const patches = operations ? [] : objectsAmong(documents).filter((patch) => patch.kind === 'map');
  const [target, options] = [valueAt(entry, 'target'), valueAt(entry, 'options')];
  const nameless = patches.find((patch) => !textAt(patch, 'kind') || !textAt(patch, 'metadata', 'name'));
  if (nameless)
    return withBroken(
      from,
      refuse(
        site,
        nameless.entries.values().next().value?.key ?? nameless,
        'This patch needs a "kind" and a "metadata.name", even with a target',
        'unable to parse SM or JSON patch',
      ),
    );
  if (target?.kind !== 'map')
    return operations?.length
      ? withBroken(
          from,
          refuse(
            site,
            valueAt(entry, 'path') ?? entryAt(entry, 'patch')?.key ?? entry,
            'This JSON patch has no "target"',
            'must specify a target for JSON patch',
          ),
        )
      : patches.reduce((result, patch) => mergeByName(site, result, patch, options), from);
  if (patches.length > 1)
    return withBroken(
      from,
      refuse(
        site,
        entryAt(entry, 'target')?.key ?? entry,
        'A patch with several documents cannot have a "target"',
        'Multiple Strategic-Merge Patches in one `patches` entry is not allowed',
      ),
    );

  const selects = selectorTest(target, 'patch');
  if (!selects) return withGap(from, 'unsupported', target);
  if (!from.resources.some(selects)) {
    if (from.gaps.length === 0 && !site.isShared) noteUnmatched(site, entry, from.resources);
    return from;
  }
  const failures: PatchFailure[] = [];
  const resources = from.resources.flatMap((resource) => {
    if (!selects(resource)) return resource;
    if (!operations) return patches[0] ? merged(resource, patches[0], options) : resource;
    const { result, failure } = operated(resource, operations);
    const isSure = failure?.cause !== 'unknown' && from.gaps.every(({ kind }) => kind === 'chart');
    if (failure && failures.push(failure) === 1 && isSure) noteFailure(site, resource, failure);
    return result;
  });
  return failures[0] ? withGap({ ...from, resources }, 'broken', failures[0].at) : { ...from, resources };
}
