import { stringAt, valueAt } from '../../core/value.js';
import type { Manifest } from '../manifest.js';
import { idOf, mayShareNamespace, type Named, type Reference } from './names.js';
import type { NearMiss } from './near-misses.js';
import { valuesAt } from './paths.js';
import { existsAnywhere, folderOfObject, isUsed, liesBesideGap, makersOf, type Scope } from './scopes.js';

const MOUNTED = new Set(['ConfigMap', 'Secret', 'PersistentVolumeClaim']);
/** An ending that only repeats the kind. */
const KIND_ENDING = /-(?:secrets?|config|configmap|cm|pvc|claim\d?)$/;
/** A cluster has few of these, and many objects name each. */
const FEW_TO_A_CLUSTER = new Set(['Gateway', 'ClusterIssuer', 'ClusterSecretStore']);
const MANY_USERS = 3;
/** VolSync's, which bears its application's name and makes nothing that the application mounts. */
const BACKUP = 'ReplicationSource';

const areAkin = (left: string, right: string): boolean =>
  `-${left}-`.includes(`-${right}-`) || `-${right}-`.includes(`-${left}-`);
const isGenerated = ({ object }: Named): boolean => object.history?.isGenerated === true;

function withoutHash(named: Named): Named {
  return named.object.history?.hash === 'added' ? { ...named, name: named.name.replace(/-\w+$/, '') } : named;
}

/** The object beside a reference that nothing names, and that it probably named before a rename. */
function leftOverFor(reference: Reference, scope: Scope): Named | undefined {
  const { kind, name, object } = reference;
  if (!MOUNTED.has(kind) || liesBesideGap(object, scope)) return undefined;
  const folder = folderOfObject(object);
  const makers = scope.makers.filter((maker) => folderOfObject(maker) === folder);
  const values = makers
    .flatMap(({ root }) => valuesAt(root, 'spec valuesFrom * name'))
    .map((each) => stringAt(each)?.value);
  const unused = (scope.given.get(kind) ?? [])
    .filter((each) => folderOfObject(each.object) === folder && mayShareNamespace(each, reference))
    .filter((each) => !isUsed(each, scope) && !values.includes(each.name))
    .map(withoutHash);
  // A name that lacks only its hash has a rule of its own.
  if (unused.some((each) => each.name === name)) return undefined;
  const stem = name.replace(KIND_ENDING, '');
  // Labels are how a sidecar finds a ConfigMap that nothing names.
  const generated = unused.filter((each) => isGenerated(each) && !valueAt(each.object.root, 'metadata', 'labels'));
  return (
    unused.find((each) => each.name.replace(KIND_ENDING, '') === stem) ??
    unused.find((each) => isGenerated(each) && areAkin(name, each.name)) ??
    (kind === 'ConfigMap' && generated.length === 1 && makers.length === 0 ? generated[0] : undefined)
  );
}

/** The gateway, issuer or store of a kindred name, or that the other objects name, where one file alone names another. */
function usualFor(reference: Reference, { given, repository, isApplied }: Scope): Named | undefined {
  const filesNaming = (named: Named): number =>
    new Set(repository.used.get(idOf(named))?.map(({ at }) => at.file.path)).size;
  if (!isApplied || !FEW_TO_A_CLUSTER.has(reference.kind) || filesNaming(reference) > 1) return undefined;
  const all = (given.get(reference.kind) ?? []).filter(({ name }) => name !== reference.name);
  const [only, another] = all.filter(
    (each) => areAkin(each.name, reference.name) || (all.length === 1 && filesNaming(each) >= MANY_USERS),
  );
  return another ? undefined : only;
}

/** For a name that is too far from any to be a typo: the object that the rest of the files point to. */
export function renameOf(reference: Reference, scope: Scope): NearMiss | undefined {
  if (reference.isOptional || existsAnywhere(reference, scope)) return undefined;
  const mayMake = (maker: Manifest): boolean => maker !== reference.object && maker.kind !== BACKUP;
  if (makersOf(reference, scope).some(mayMake)) return undefined;
  const meant = leftOverFor(reference, scope) ?? usualFor(reference, scope);
  return meant && { differs: 'name', meant };
}
