import { listValue, mapValue } from '../../core/make-value.js';
import { childOf } from '../../core/paths.js';
import { entriesAt, itemsAt, stringAt, valueAt, type MapValue, type StringValue } from '../../core/value.js';
import { hasRole, kustomizationIn } from '../../repo/files.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { buildOf, isAbsent } from '../gitops/folders.js';
import { kustomizationAt, transform } from '../kustomize/index.js';
import { pathUnder } from '../gitops/own-source.js';
import type { Manifest } from '../manifest.js';
import type { Build, Gap } from '../target.js';
import { isIgnored } from './source-ignore.js';
import { ownSources, sourceKey, type OwnSource } from './sources.js';

/** What a Flux Kustomization builds, before any variable is filled in. */
export interface Content extends Build {
  readonly source: OwnSource | undefined;
  /** Its path as one of ours, whether or not that exists. */
  readonly folder: string | undefined;
  readonly entries: readonly string[];
  readonly absentPath?: StringValue;
}

/** The fields of `spec` that Flux writes into the kustomization, and their names there. */
const SETTINGS = new Map([
  ['targetNamespace', 'namespace'],
  ...['namePrefix', 'nameSuffix', 'patches', 'patchesStrategicMerge', 'patchesJson6902', 'images', 'components'].map(
    (name) => [name, name] as const,
  ),
]);

function settingsOf({ written }: Manifest): MapValue | undefined {
  const pairs = [...entriesAt(written, 'spec')].flatMap(([field, { key, value }]) => {
    const name = SETTINGS.get(field);
    return name !== undefined && key.kind === 'string' ? [[{ ...key, value: name }, value] as const] : [];
  });
  return pairs.length > 0 ? mapValue(written, pairs) : undefined;
}

/** Without a kustomization, Flux takes every YAML file, and a subfolder that has one as a whole. It enters no linked folder. */
function scan(db: Db, folder: string, source: OwnSource): string[] {
  const own = kustomizationIn(db, folder);
  if (own !== undefined) return [own];
  return db.list(folder).flatMap((name) => {
    const path = childOf(folder, name);
    if (db.kind(path) !== 'folder') return hasRole(path, 'yaml') && !isIgnored(db, path, source.ignore) ? [path] : [];
    return db.linkText(path) !== undefined || isIgnored(db, `${path}/`, source.ignore) ? [] : scan(db, path, source);
  });
}

/** Lists are added to, and anything else is replaced. */
function writtenInto(own: MapValue, settings: MapValue): MapValue {
  const entries = new Map(own.entries);
  for (const [name, entry] of settings.entries) {
    const { value } = entry;
    entries.set(
      name,
      value.kind === 'list' ? { ...entry, value: listValue(value, [...itemsAt(own, name), ...value.items]) } : entry,
    );
  }
  return { ...own, entries };
}

/** Settings can follow the folder's own build, except components: its patches and its namespace apply to those too. */
function build(db: Db, folder: string, entries: readonly string[], settings: MapValue | undefined): Build {
  const built = buildOf(db, entries);
  if (!settings) return built;
  const own = settings.entries.has('components') ? db.get(kustomizationAt, folder) : undefined;
  return own?.root?.kind === 'map' && own.faults.length === 0
    ? transform(db, { objects: [], gaps: [] }, writtenInto(own.root, settings), folder, true)
    : transform(db, built, settings, folder, true);
}

export function folderOfKustomization(db: Db, { root }: Manifest): Pick<Content, 'source' | 'folder'> {
  const reference = valueAt(root, 'spec', 'sourceRef');
  const source = stringAt(reference, 'name') && db.get(ownSources).get(sourceKey(reference));
  const path = valueAt(root, 'spec', 'path');
  const folder = source && path?.kind !== 'unknown' ? pathUnder(source.root, stringAt(path)?.value ?? '') : undefined;
  return { source, folder };
}

const contents = defineQuery('what a Flux Kustomization builds', (db, kustomization: Manifest): Content => {
  const { source, folder } = folderOfKustomization(db, kustomization);
  const path = valueAt(kustomization.root, 'spec', 'path');
  const unseen = (kind: Gap['kind']): Content => {
    return { source, folder, entries: [], objects: [], gaps: [{ kind, at: path ?? kustomization.at }] };
  };
  if (!source) return unseen('remote');
  if (folder === undefined) return unseen('unsupported');
  if (isAbsent(db, folder)) return { ...unseen('broken'), absentPath: stringAt(path) };
  if (db.kind(folder) !== 'folder') return unseen('unsupported');

  const entries = scan(db, folder, source);
  const { objects, gaps } = build(db, folder, entries, settingsOf(kustomization));
  return { source, folder, entries, objects, gaps };
});

export function contentOf(db: Db, kustomization: Manifest): Content {
  return db.get(contents, kustomization);
}
