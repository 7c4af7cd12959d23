import { groupBy, memoize } from '../../core/collections.js';
import type { Span } from '../../core/source-file.js';
import { entriesAt, stringAt, valueAt, type StringValue, type Value } from '../../core/value.js';
import type { Manifest } from '../manifest.js';
import { containersOf, podTemplateOf } from '../objects.js';
import { isStandIn } from '../shapes/formats.js';
import { valuesAt } from './paths.js';
import { BUILT_IN_NAME, CLUSTER_KINDS, FLUX_SOURCE, MAKINGS, NAMINGS, type Naming } from './table.js';

export interface Named {
  readonly kind: string;
  readonly name: string;
  /** Absent where it has none, or where the files do not show it. */
  readonly namespace: string | undefined;
  readonly at: Span;
  /** The object in which it is written. */
  readonly object: Manifest;
}

/** One object naming another. */
export interface Reference extends Named {
  readonly keys: readonly StringValue[];
  readonly subPaths: readonly StringValue[];
  readonly port: Value | undefined;
  readonly isOptional: boolean;
}

const NAMINGS_FROM = groupBy(
  NAMINGS.flatMap((naming) => naming.from.split(' ').map((from) => ({ from, naming }))),
  ({ from }) => from,
);
/** An object's own, and those that it gives to what is made from it. */
const ANNOTATIONS = ['metadata', 'spec secretTemplate', 'spec template metadata', 'spec target template metadata'].map(
  (path) => `${path} annotations`,
);
const COPIED = /reflector\.v1\.k8s\.emberstack\.com\/|replicator\.v1\.mittwald\.de\/|kubed\.appscode\.com\//;

export const idOf = ({ kind, name }: Pick<Named, 'kind' | 'name'>): string => `${kind} ${name}`;

export function mayShareNamespace(left: Pick<Named, 'namespace'>, right: Pick<Named, 'namespace'>): boolean {
  return left.namespace === undefined || right.namespace === undefined || left.namespace === right.namespace;
}

/** Where the objects that it stands for are. */
export function workingNamespaceOf({ kind, root, namespace }: Manifest): string | undefined {
  const target = kind === 'HelmRelease' || kind === 'HelmChart' ? valueAt(root, 'spec', 'targetNamespace') : undefined;
  return target ? stringAt(target)?.value : namespace;
}

function isVolumeOf({ volume }: Naming, holder: Value, { root }: Manifest): boolean {
  if (!volume) return true;
  return (
    stringAt(holder, 'type')?.value === volume.type &&
    !volume.madeBy.some((key) => valueAt(root, 'spec', 'values', key))
  );
}

function referenceIn(holder: Value, naming: Naming, object: Manifest): Reference[] {
  const at = stringAt(holder, naming.name ?? 'name');
  // Traefik's "name@provider" is not an object's name.
  if (!at?.value || isStandIn(at.value) || at.value.includes('@') || !isVolumeOf(naming, holder, object)) return [];
  const said = (key: string): Value | undefined => (naming.saysKind ? valueAt(holder, key) : undefined);
  // An issuer of another group is not cert-manager's own kind.
  const issuerGroup = naming.kind === 'Issuer' ? stringAt(said('group'))?.value : undefined;
  const isForeign =
    (issuerGroup ?? 'cert-manager.io') !== 'cert-manager.io' || valueAt(holder, 'cert-manager.io/issuer-kind');
  const kind = said('kind') ? stringAt(said('kind'))?.value : naming.kind;
  if (!kind || isForeign || BUILT_IN_NAME.test(idOf({ kind, name: at.value }))) return [];
  // A source is looked for beside the release, and a cluster-wide object reads from its controller's namespace.
  const home = FLUX_SOURCE.test(kind)
    ? object.namespace
    : CLUSTER_KINDS.has(object.kind)
      ? undefined
      : workingNamespaceOf(object);
  const namespace = said('namespace') ? stringAt(said('namespace'))?.value : home;
  const optional = valueAt(holder, 'optional');
  const reference: Reference = {
    kind,
    name: at.value,
    namespace: CLUSTER_KINDS.has(kind) || isStandIn(namespace ?? '') ? undefined : namespace,
    at,
    object,
    keys: naming.keys === undefined ? [] : valuesAt(holder, naming.keys).filter((key) => key.kind === 'string'),
    subPaths: valueAt(holder, 'items')
      ? []
      : (naming.subPaths ?? []).flatMap((path) => valuesAt(holder, path)).filter((key) => key.kind === 'string'),
    port: naming.ports?.flatMap((path) => valuesAt(holder, path))[0],
    isOptional: optional !== undefined && (optional.kind !== 'boolean' || optional.value),
  };
  return [reference];
}

export const referencesIn = memoize((object: Manifest): Reference[] => {
  const template = podTemplateOf(object);
  const starts: [string, Value[]][] = [
    [object.kind, [object.root]],
    ['pod', valuesAt(template, 'spec')],
    ['container', containersOf(template)],
  ];
  return starts.flatMap(([from, roots]) =>
    roots.flatMap((root) =>
      (NAMINGS_FROM.get(from) ?? []).flatMap(({ naming }) =>
        valuesAt(root, naming.path).flatMap((holder) => referenceIn(holder, naming, object)),
      ),
    ),
  );
});

/** The object itself, and what a controller makes from it. */
export const namesGivenBy = memoize((object: Manifest): Named[] => {
  const { kind, name, root, at } = object;
  if (name === undefined) return [];
  const annotations = ANNOTATIONS.flatMap((path) => valuesAt(root, path)).flatMap((each) => [
    ...entriesAt(each).keys(),
  ]);
  const making = MAKINGS.get(kind);
  const isEverywhere =
    CLUSTER_KINDS.has(kind) || making?.inEveryNamespace === true || annotations.some((key) => COPIED.test(key));
  const own = { kind, name, namespace: isEverywhere ? undefined : object.namespace, at, object };
  if (!making) return [own];
  const written = making.names.flatMap((path) => valuesAt(root, path));
  const made = written.flatMap((value) => (value.kind === 'string' ? { name: value.value, at: value } : []));
  const { also } = making;
  const further = also && valuesAt(root, also.path).length > 0 ? [{ ...own, kind: also.kind }] : [];
  return [
    own,
    ...further,
    ...(written.length > 0 ? made : [{}]).map((each) => ({ ...own, ...each, kind: making.kind })),
  ];
});
