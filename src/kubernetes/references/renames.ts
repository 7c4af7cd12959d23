import { lastOfEach } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import { stringAt, valueAt } from '../../core/value.js';
import { keysOf } from './keys.js';
import { idOf, mayShareNamespace, namesGivenBy, type Named, type Reference } from './names.js';
import type { NearMiss } from './near-misses.js';
import { mayBeDefinedUnseen } from './unseen.js';
import { valuesAt } from './paths.js';
import { existsAnywhere, folderOfObject, isUsed, liesBesideGap, makersOf, type Scope } from './scopes.js';

const MOUNTED = new Set(['ConfigMap', 'Secret', 'PersistentVolumeClaim']);
/** An ending that only repeats the kind. */
const KIND_ENDING = /-(?:secrets?|config|configmap|cm|pvc|claim\d?)$/;
/** A cluster has few of these, and many objects name each. */
const FEW_TO_A_CLUSTER = new Set(['Gateway', 'ClusterIssuer', 'ClusterSecretStore']);
const MANY_USERS = 3;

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

/** The gateway, issuer or store of a similar name, or the only one, where no file can make the one that is named. */
function usualFor(reference: Reference, scope: Scope): Named | undefined {
  const { kind, name, object } = reference;
  if (!FEW_TO_A_CLUSTER.has(kind)) return undefined;
  const defined =
    scope.given.get(kind) ?? scope.repository.objects.filter((each) => each.kind === kind).flatMap(namesGivenBy);
  const all = lastOfEach(defined, (each) => each.name).filter((each) => each.name !== name);
  const filesNaming = (named: Named): number =>
    new Set(scope.repository.used.get(idOf(named))?.map(({ at }) => at.file.path)).size;
  const users = filesNaming(reference);
  // Several charts make a Gateway by default, so one that two files name is probably there.
  if (kind === 'Gateway' && users > 1) return undefined;
  const isUsual = (each: Named): boolean => filesNaming(each) >= (kind === 'Gateway' ? MANY_USERS : users);
  const [only, another] = all.filter(
    (each) =>
      (each.object.root.file === object.root.file && !isUsed(each, scope)) ||
      (all.length === 1 && isUsual(each)) ||
      ((users === 1 || isUsual(each)) && (areAkin(each.name, name) || each.name.startsWith(name))),
  );
  return !only || another || mayBeDefinedUnseen(reference, scope) ? undefined : only;
}

/** An object that nothing names, in a file that bears the name. */
function namesakeFileFor(reference: Reference, scope: Scope): Named | undefined {
  const isInFile = ({ object }: Named): boolean => nameOf(object.root.file.path).replace(/\..*/, '') === reference.name;
  return scope.given
    .get(reference.kind)
    ?.find(
      (each) =>
        isInFile(each) &&
        !isGenerated(each) &&
        each.name !== reference.name &&
        mayShareNamespace(each, reference) &&
        !isUsed(each, scope) &&
        !mayBeDefinedUnseen(reference, scope),
    );
}

/** The only object in the namespace that has the keys that are read, and a name with the same words and more. */
function holderOfKeysFor(reference: Reference, scope: Scope): Named | undefined {
  const { kind, name, keys, object } = reference;
  if (!MOUNTED.has(kind) || keys.length === 0 || liesBesideGap(object, scope)) return undefined;
  const words = name.split('-');
  const holders = (scope.given.get(kind) ?? [])
    .filter((each) => mayShareNamespace(each, reference) && !isGenerated(each))
    .filter((each) => words.every((word) => each.name.split('-').includes(word)))
    .filter((each) => keys.every(({ value }) => keysOf(each).includes(value)));
  const [only, another] = lastOfEach(holders, (each) => each.name);
  return !only || another || mayBeDefinedUnseen(reference, scope) ? undefined : only;
}

/** For a name that is too far from any to be a typo: the object that the rest of the files point to. */
export function renameOf(reference: Reference, scope: Scope): NearMiss | undefined {
  if (reference.isOptional || existsAnywhere(reference, scope)) return undefined;
  const makers = makersOf(reference, scope).filter((maker) => maker !== reference.object);
  if (makers.length > 0) {
    // An issuer or a store that is written out, and named after the same chart, shows that the chart makes none.
    const usual = reference.kind === 'Gateway' ? undefined : usualFor(reference, scope);
    const isOfSameChart = usual && makers.every((maker) => makersOf(usual, scope).includes(maker));
    return isOfSameChart ? { differs: 'name', meant: usual } : undefined;
  }
  const meant =
    leftOverFor(reference, scope) ??
    usualFor(reference, scope) ??
    namesakeFileFor(reference, scope) ??
    holderOfKeysFor(reference, scope);
  return meant && { differs: 'name', meant };
}
