import { groupBy } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import { stringAt } from '../../core/value.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Manifest } from '../manifest.js';
import { objectSets, type ObjectSet } from '../object-sets.js';
import { isKnownKind } from '../shapes/tables.js';
import {
  idOf,
  mayShareNamespace,
  namesGivenBy,
  referencesIn,
  workingNamespaceOf,
  type Named,
  type Reference,
} from './names.js';
import { FLUX_SOURCE, MAKINGS } from './table.js';
import { releaseReferences, valuesFileReferences } from './values-files.js';

/** A set of objects, with the names that they give and use. */
export interface Scope extends ObjectSet {
  readonly references: readonly Reference[];
  /** By kind. */
  readonly given: ReadonlyMap<string, readonly Named[]>;
  /** The charts and operators' objects, which make objects that no file shows. */
  readonly makers: readonly Manifest[];
  readonly repository: Repository;
}

/** All the scopes together, by `idOf`. An object that is applied by other means is there all the same. */
interface Repository {
  readonly db: Db;
  readonly given: ReadonlyMap<string, readonly Named[]>;
  readonly used: ReadonlyMap<string, readonly Reference[]>;
  readonly objects: readonly Manifest[];
}

export const CHART = /^(?:HelmRelease|HelmChart|Application)$/;
const MAKES_NOTHING =
  /Route$|Monitor$|Rule$|Policy$|Issuer$|Store$|Backup$|^(?:Middleware|DNSEndpoint|CustomResourceDefinition|ReplicationSource)$/;

function isMaker(object: Manifest): boolean {
  const { kind } = object;
  return CHART.test(kind) || !(isKnownKind(object) || MAKINGS.has(kind) || MAKES_NOTHING.test(kind));
}

export const scopes = defineQuery('scopes of names', (db): Scope[] => {
  const sets = db.get(objectSets);
  const objects = [...new Set(sets.flatMap((set) => set.objects))];
  const inValues = db.get(releaseReferences);
  const repository = {
    db,
    objects,
    given: groupBy(objects.flatMap(namesGivenBy), idOf),
    // Granting rights to an account does not put it to use.
    used: groupBy(
      [...objects.flatMap(referencesIn), ...[...inValues.values()].flat()].filter(
        ({ kind, object }) => kind !== 'ServiceAccount' || !object.kind.endsWith('Binding'),
      ),
      idOf,
    ),
  };
  const ofSets = sets.map((set) => ({
    ...set,
    references: [...set.objects.flatMap(referencesIn), ...((set.target && inValues.get(set.target)) ?? [])].filter(
      ({ kind }) => set.target?.tool !== 'flux' || !FLUX_SOURCE.test(kind),
    ),
    given: groupBy(set.objects.flatMap(namesGivenBy), ({ kind }) => kind),
    makers: set.objects.filter(isMaker),
    repository,
  }));
  const ofValuesFiles = {
    key: 'values files',
    isApplied: false,
    objects: [],
    references: db.get(valuesFileReferences),
    given: groupBy(objects.flatMap(namesGivenBy), ({ kind }) => kind),
    makers: [],
    repository,
  };
  return [...ofSets, ofValuesFiles];
});

export const folderOfObject = ({ root }: Manifest): string => folderOf(root.file.path);

export function existsAnywhere(reference: Named, { repository }: Scope): boolean {
  return repository.given.get(idOf(reference))?.some((each) => mayShareNamespace(each, reference)) === true;
}

export function isUsed(named: Named, { repository }: Scope): boolean {
  return repository.used.get(idOf(named))?.some((each) => mayShareNamespace(each, named)) === true;
}

export function foundIn(reference: Named, { given }: Scope): Named[] {
  return (
    given.get(reference.kind)?.filter((each) => each.name === reference.name && mayShareNamespace(each, reference)) ??
    []
  );
}

/** What a reference leads to. Outside a target, other folders may hold the copy that is applied. */
export function definitionsOf(reference: Named, scope: Scope): Named[] {
  const found = foundIn(reference, scope);
  if (found.length === 0 || (scope.target && scope.target.tool !== 'kustomize')) return found;
  const all = scope.repository.given.get(idOf(reference)) ?? [];
  return [...found, ...all.filter((each) => mayShareNamespace(each, reference))];
}

/** Charts and operators name what they make after themselves. */
export function makersOf(named: Named, { makers }: Scope): Manifest[] {
  return makers.filter((maker) => {
    const names = [maker.name, stringAt(maker.root, 'spec', 'releaseName')?.value];
    const namespace = maker.kind === 'Application' ? undefined : workingNamespaceOf(maker);
    return names.some((name) => name && named.name.includes(name)) && mayShareNamespace({ namespace }, named);
  });
}

/** Whether a remote base or a broken build may hide objects of a namespace, going by the file that brings it in. */
export function hasGapFor(namespace: string, { target }: Scope): boolean {
  return (target?.gaps ?? []).some(
    ({ kind, at }) =>
      kind === 'unsupported' ||
      (kind !== 'chart' && (at.file.path.includes(namespace) || at.file.text.includes(namespace))),
  );
}

/** Whether the object's own folder brings in a chart or a remote base. */
export function liesBesideGap(object: Manifest, { target }: Scope): boolean {
  const folder = folderOfObject(object);
  return (
    target?.gaps.some(({ at }) => at.file.path !== object.root.file.path && folderOf(at.file.path) === folder) === true
  );
}
