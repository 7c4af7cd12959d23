import { lazy } from '../../core/collections.js';
import type { Coverage } from '../../core/release.js';
import { shippedTable } from '../../workspace/table.js';
import type { Manifest } from '../manifest.js';
import { schemasIn, type Schemas } from './schema.js';

/** As scripts/update-shape-tables.ts writes it. */
interface StoredTable {
  readonly kinds: Readonly<Record<string, number>>;
  readonly schemas: readonly unknown[];
}

export interface Table {
  readonly product: string;
  /** The schema of each kind, by `typeOf`. */
  readonly kinds: ReadonlyMap<string, unknown>;
  readonly schemas: Schemas;
}

export interface Removal {
  /** The first release that does not serve it. */
  readonly until: string;
  /** The `apiVersion` to use instead, unless the kind is gone altogether. */
  readonly replacement?: string;
}

type Typed = Pick<Manifest, 'apiVersion' | 'kind'>;

export const typeOf = ({ apiVersion, kind }: Typed): string => `${apiVersion} ${kind}`;

/** Empty for the core group. */
export const apiGroupOf = ({ apiVersion }: Typed): string => apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0));

/** The Kubernetes releases that the tables cover, and the API versions that they stopped serving, by `typeOf`. */
export const servedApis = shippedTable<{
  readonly coverage: Coverage;
  readonly removed: Readonly<Partial<Record<string, Removal>>>;
}>(new URL('./data/served.json', import.meta.url));

function table(product: string, read: () => StoredTable): () => Table {
  return lazy(() => ({
    product,
    kinds: new Map(Object.entries(read().kinds)),
    schemas: schemasIn(read().schemas, 'kubernetes'),
  }));
}

export const builtInKinds = table('Kubernetes', shippedTable(new URL('./data/kubernetes.json', import.meta.url)));

const TABLES: readonly (readonly [groups: RegExp, table: () => Table])[] = [
  [/^(?:|apps?|batch|policy|autoscaling|extensions|core|rbac|networking|(?:rbac\.)?[a-z]+\.k8s\.io)$/, builtInKinds],
  [/\.toolkit\.fluxcd\.io$/, table('Flux', shippedTable(new URL('./data/flux.json', import.meta.url)))],
  [/^argoproj\.io$/, table('Argo CD', shippedTable(new URL('./data/argo.json', import.meta.url)))],
  [/^cilium\.io$/, table('Cilium', shippedTable(new URL('./data/cilium.json', import.meta.url)))],
];

/** The table that would hold this kind. No other is read. */
export function tableFor(object: Typed): Table | undefined {
  const group = apiGroupOf(object);
  return TABLES.find(([groups]) => groups.test(group))?.[1]();
}

/** Common operators' kinds. A catalogue gave them, and it may lack what the cluster's own release has. */
export const operatorKinds = table('its operator', shippedTable(new URL('./data/operators.json', import.meta.url)));

export function isKnownKind(object: Typed): boolean {
  return tableFor(object)?.kinds.has(typeOf(object)) === true;
}

export function removalOf(object: Typed): Removal | undefined {
  return servedApis().removed[typeOf(object)];
}
