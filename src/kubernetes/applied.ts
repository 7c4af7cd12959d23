import { groupBy } from '../core/collections.js';
import { traceToFile } from '../core/source-file.js';
import { toPlain, walk } from '../core/value.js';
import { defineQuery, type Db } from '../workspace/query.js';
import { withLayers, type Layered } from './kustomize/layers.js';
import type { Manifest } from './manifest.js';
import { targets, type Target } from './target.js';

/** One form in which an object is applied, and the targets that get it so. */
export interface Version {
  readonly object: Manifest;
  readonly targets: readonly Target[];
  /** The files that its values come from, apart from its metadata. */
  readonly paths: ReadonlySet<string>;
}

/** An object as a target gets it or, where none does, as it is written. */
export interface Applied extends Layered {
  readonly targets: readonly Target[];
  /** The file whose clusters get it in this form. Absent where no file tells that. */
  readonly home: string | undefined;
}

/** An object's mapping keeps its place through every step of a build. */
function originOf({ written: { file, start } }: Manifest): string | undefined {
  return file.derivation ? undefined : `${start} ${file.path}`;
}

const heldByKind = defineQuery('built objects by kind', (db) =>
  groupBy(
    db.get(targets).flatMap((target) => target.objects.map((object) => ({ object, target }))),
    ({ object }) => object.kind,
  ),
);

function pathsIn({ written }: Manifest): Set<string> {
  const paths = new Set<string>();
  for (const [key, { value }] of written.entries)
    if (key !== 'metadata') walk(value, (part) => paths.add(traceToFile(part).span.file.path));
  return paths;
}

const versionsByOrigin = defineQuery('versions of built objects', (db, kind: string) => {
  const byOrigin = groupBy(db.get(heldByKind).get(kind) ?? [], ({ object }) => originOf(object));
  return new Map(
    [...byOrigin].map(([origin, held]): [string, Version[]] => {
      const alike = groupBy(held, ({ object }) => (held.length > 1 ? JSON.stringify(toPlain(object.written)) : ''));
      const versions = [...alike.values()].map((group) => ({
        object: group[0].object,
        targets: [...new Set(group.map(({ target }) => target))],
        paths: pathsIn(group[0].object),
      }));
      return [origin, versions];
    }),
  );
});

/** Empty where no target holds it. */
export function versionsOf(db: Db, manifest: Manifest): readonly Version[] {
  return db.get(versionsByOrigin, manifest.kind).get(originOf(manifest) ?? '') ?? [];
}

/** The objects of a kind that Kustomize generates, each in all its forms. */
export function generatedVersions(db: Db, kind: string): Version[][] {
  return [...db.get(versionsByOrigin, kind).values()].filter(([first]) => first?.object.history?.isGenerated);
}

const contributors = defineQuery('files that built objects take values from', (db, kind: string) => {
  const versions = [...db.get(versionsByOrigin, kind).values()].flat();
  return new Set(
    versions.flatMap(({ object, paths }) =>
      [...paths].map((path) => `${object.history?.ids[0]?.name ?? object.name ?? ''} ${path}`),
    ),
  );
});

/** Whether a build has merged a patch into its object, where its values are then judged. */
export function isMerged(db: Db, { kind, name = '', at }: Manifest): boolean {
  return db.get(contributors, kind).has(`${name} ${at.file.path}`);
}

/** Where clusters get different forms, a file that only one form reads says whose it is. */
export function appliedForms(versions: readonly Version[]): Applied[] {
  const contentOf = ({ object }: Version): string =>
    JSON.stringify([...object.written.entries].map(([key, { value }]) => key !== 'metadata' && toPlain(value)));
  const byContent = groupBy(versions, (version) => (versions.length > 1 ? contentOf(version) : ''));
  const readers = groupBy(
    [...byContent.values()].flatMap(([{ paths }]) => [...paths]),
    (path) => path,
  );
  return [...byContent.values()].flatMap((alike) =>
    alike.map(({ object, paths, targets: holders }, index) => {
      const home =
        byContent.size === 1 ? object.written.file.path : [...paths].find((path) => readers.get(path)?.length === 1);
      return { ...object, isPatch: false, isPatched: false, targets: holders, home: index === 0 ? home : undefined };
    }),
  );
}

/** `all` must hold all the repository's objects of their kinds and names, since patches are found among them. */
export function asApplied(db: Db, all: readonly Manifest[]): Applied[] {
  return withLayers(db, all).flatMap((layered): Applied[] => {
    const versions = versionsOf(db, layered);
    if (versions.length > 0) return appliedForms(versions);
    if (layered.isPatch && isMerged(db, layered)) return [];
    return [{ ...layered, targets: [], home: layered.isPatched ? undefined : layered.at.file.path }];
  });
}
