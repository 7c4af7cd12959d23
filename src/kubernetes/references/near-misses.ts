import { didYouMean } from '../../core/suggest.js';
import { idOf, mayShareNamespace, referencesIn, type Named, type Reference } from './names.js';
import { existsAnywhere, folderOfObject, isUsed, liesBesideGap, makersOf, type Scope } from './scopes.js';
import { SHARED_KINDS, TWIN_KINDS } from './table.js';

/** The object that a reference to nothing was probably meant for, and how the two differ. */
export interface NearMiss {
  readonly differs: 'kind' | 'namespace' | 'name';
  readonly meant: Named;
}

/** All that uses one of these names it in the files, so one that nothing names is left over from a rename. */
const ONE_USER = new Set([
  'ServiceAccount',
  'PersistentVolumeClaim',
  'HelmRepository',
  'OCIRepository',
  'ImageRepository',
]);
/** People make these by hand, and give them one name in many namespaces. */
const OFTEN_UNSEEN = new Set(['Secret', 'ConfigMap']);

/** A Service of this name exposes, in another way, one that is installed from elsewhere. */
const COMPANION = /-(?:lb|np|ext|external|nodeport|headless|metrics)$/;

const extend = (name: string, other: string): boolean => name.startsWith(`${other}-`) || name.endsWith(`-${other}`);

/** A grant to an account in a namespace that is kept elsewhere, while the account here has a grant of its own. */
function isGrantToNamesake({ kind, object, namespace }: Reference, meant: Named, { repository }: Scope): boolean {
  const isMeant = (each: Named): boolean => idOf(each) === idOf(meant) && each.namespace === meant.namespace;
  return (
    kind === 'ServiceAccount' &&
    object.kind.endsWith('Binding') &&
    namespace !== 'default' &&
    didYouMean(namespace ?? '', [meant.namespace ?? ''], 'object') === undefined &&
    !repository.objects.some((other) => other.namespace === namespace) &&
    repository.objects.some((other) => other.kind.endsWith('Binding') && referencesIn(other).some(isMeant))
  );
}

export function nearMissOf(reference: Reference, scope: Scope): NearMiss | undefined {
  if (reference.isOptional || existsAnywhere(reference, scope)) return undefined;
  const { kind, name, object } = reference;
  const isShared = SHARED_KINDS.has(kind);
  const isFree = (each: Named): boolean => isShared || !isUsed(each, scope);
  const isBeside = (each: Named): boolean => folderOfObject(each.object) === folderOfObject(object);
  const ofKind = scope.given.get(kind) ?? [];
  const isCompanion = (each: Named): boolean => kind === 'Service' && each.name.replace(COMPANION, '') === name;
  const neighbours = ofKind.filter((each) => mayShareNamespace(each, reference) && !isCompanion(each));

  const spelled = didYouMean(
    name,
    neighbours.map((each) => each.name),
    'object',
  );
  // Nobody gives two objects names that differ only in a hyphen, so then the other may be in use.
  const misspelt = neighbours.find(
    (each) => each.name === spelled && (isFree(each) || didYouMean(name, [each.name], 0) !== undefined),
  );
  const makers = makersOf(reference, scope).filter((maker) => maker !== object);
  const hasOwnMaker = (other: Named): boolean => makers.some((maker) => !makersOf(other, scope).includes(maker));
  if (misspelt && didYouMean(name, [misspelt.name], 1) && !hasOwnMaker(misspelt))
    return { differs: 'name', meant: misspelt };

  const isMadeUnseen = makers.length > 0 || liesBesideGap(object, scope);
  if (isMadeUnseen && !isShared) return undefined;

  const meantKind = didYouMean(kind, TWIN_KINDS.flat(), 1) ?? '';
  const [ofThatKind] = scope.repository.given.get(idOf({ kind: meantKind, name })) ?? [];
  if (ofThatKind) return { differs: 'kind', meant: ofThatKind };

  const twin = (TWIN_KINDS.find((kinds) => kinds.includes(kind)) ?? [])
    .flatMap((other) => scope.given.get(other) ?? [])
    .find((each) => each.name === name && mayShareNamespace(each, reference) && isFree(each));
  if (twin) return { differs: 'kind', meant: twin };

  const elsewhere = ofKind.find(
    (each) => each.name === name && isFree(each) && (isBeside(each) || !OFTEN_UNSEEN.has(kind)),
  );
  if (elsewhere && !isGrantToNamesake(reference, elsewhere, scope)) return { differs: 'namespace', meant: elsewhere };

  const leftOver = neighbours.filter((each) => isBeside(each) && !isUsed(each, scope));
  const renamed = leftOver.find(
    (each) => each === misspelt || (ONE_USER.has(kind) && (extend(name, each.name) || extend(each.name, name))),
  );
  return renamed && { differs: 'name', meant: renamed };
}
