import { folderOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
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
import { parseYaml } from '../../formats/yaml/index.js';
import { filesWithRole, kustomizationIn } from '../../repo/files.js';
import { reasonToLeave } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Fault } from './faults.js';
import { locate, type Place } from './paths.js';
import { textAt } from './resource.js';
import { conformed } from './shape.js';

/** An entry of `resources`, `bases` or `components`. */
export interface Include {
  readonly at: StringValue;
  readonly isComponent: boolean;
  readonly place: Place;
}

export interface Kustomization {
  readonly folder: string;
  readonly file: SourceFile;
  /** Absent where the file is empty or does not parse. */
  readonly root: MapValue | undefined;
  readonly isComponent: boolean;
  readonly includes: readonly Include[];
  /** What Kustomize refuses in the file itself. */
  readonly faults: readonly Fault[];
}

const VERSIONS = new Map([
  ['Kustomization', 'kustomize.config.k8s.io/v1beta1'],
  ['Component', 'kustomize.config.k8s.io/v1alpha1'],
]);

export function stringsAt(root: Value | undefined, ...lists: readonly string[]): StringValue[] {
  return lists.flatMap((list) => itemsAt(root, list)).filter((item) => item.kind === 'string');
}

export function includesOf(db: Db, folder: string, root: Value | undefined): Include[] {
  return ['resources', 'bases', 'components'].flatMap((list) =>
    stringsAt(root, list).map((at) => ({
      at,
      isComponent: list === 'components',
      place: locate(db, folder, at.value),
    })),
  );
}

function headerFaults(root: MapValue): Fault[] {
  const [kind, version] = [stringAt(root, 'kind'), stringAt(root, 'apiVersion')];
  const wanted = VERSIONS.get(textAt(root, 'kind') || 'Kustomization');
  const help = 'The build would stop with "Failed to read kustomization file".';
  if (kind && !wanted) {
    const message = `The kind of this file must be Kustomization or Component, not ${quote(kind.value)}`;
    return [{ kind: 'invalid-field', at: kind, message, help, identity: 'kind' }];
  }
  if (!version?.value || version.value === wanted) return [];
  const advice = version.value.includes('fluxcd') ? ' A Flux Kustomization belongs in a file of another name.' : '';
  const message = `The apiVersion of this file must be ${wanted ?? ''}`;
  return [{ kind: 'invalid-field', at: version, message, help: help + advice, identity: 'apiVersion' }];
}

function emptyEntries(root: MapValue): Fault[] {
  return ['resources', 'bases', 'components'].flatMap((list) =>
    itemsAt(root, list)
      .filter(({ kind }) => kind === 'null')
      .map((at) => ({
        kind: 'invalid-field',
        at,
        message: `An entry of "${list}" is empty`,
        help: 'The build would stop with "new root cannot be empty". Remove the dash too.',
        identity: `empty entry of ${list}`,
      })),
  );
}

function ignoredDocuments(documents: readonly Value[]): Fault[] {
  return documents
    .flatMap((document) => [...entriesAt(document).values()].slice(0, 1))
    .map(({ key }) => ({
      kind: 'invalid-field',
      at: key,
      severity: 'warning',
      message: 'Kustomize reads only the first document of a kustomization',
      help: 'All that follows the "---" is silently ignored. Merge it into the first document or, if it is an object, move it to a file under "resources".',
      identity: 'later document',
    }));
}

/** The kustomization of a folder. It makes no notes, so anything may ask for it. */
export const kustomizationAt = defineQuery('a kustomization', (db, folder: string): Kustomization | undefined => {
  const path = kustomizationIn(db, folder);
  const file = path === undefined ? undefined : db.read(path);
  if (!file) return undefined;
  const [document, ...later] = parseYaml(file, 'kubernetes').documents;
  if (document?.kind !== 'map') return { folder, file, root: undefined, isComponent: false, includes: [], faults: [] };
  const { root, faults } = conformed(document);
  const header = headerFaults(root);
  // Another kind of object has other fields, and that is one fault.
  const isForeign = header.length > 0 && valueAt(document, 'spec') !== undefined;
  return {
    folder,
    file,
    root,
    isComponent: textAt(root, 'kind') === 'Component',
    includes: includesOf(db, folder, root),
    faults: isForeign
      ? header.map((fault) => ({ ...fault, isForeign }))
      : [...header, ...faults, ...emptyEntries(root), ...ignoredDocuments(later)],
  };
});

/** Those of samples and vendored copies too. */
export const allKustomizations = defineQuery('all kustomizations', (db): Kustomization[] =>
  [...new Set(filesWithRole(db, 'kustomization').map(({ path }) => folderOf(path)))].flatMap(
    (folder) => db.get(kustomizationAt, folder) ?? [],
  ),
);

export const ownKustomizations = defineQuery("the owner's kustomizations", (db) =>
  db.get(allKustomizations).filter(({ file }) => reasonToLeave(db, file.path) === undefined),
);
