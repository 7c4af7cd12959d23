import type { Pool } from '../../cluster/cluster.js';
import { fragments } from '../../cluster/fragment.js';
import { isPublic, parseAddress, type AddressRange } from '../../core/addresses.js';
import { groupBy } from '../../core/collections.js';
import { written, type Known } from '../../core/fact.js';
import { folderOf } from '../../core/paths.js';
import { entriesAt, stringAt, valueAt, type StringValue } from '../../core/value.js';
import { declaresKind, manifestsIn, type Manifest } from '../../kubernetes/index.js';
import { mayHoldManifests } from '../../kubernetes/loading.js';
import { findDocuments } from '../../repo/documents.js';
import { listScanned } from '../../repo/listing.js';
import { byNearness } from '../../repo/nearness.js';
import { defineQuery } from '../../workspace/query.js';
import { METALLB, poolSets } from './pool.js';
import { resources, unreadFiles } from './resources.js';

interface Request {
  readonly service: string;
  /** The pools of its cluster. */
  readonly nearby: readonly Pool[];
  /** Every pool in the repository: one kept far away may belong to its cluster too. */
  readonly pools: readonly Pool[];
}

/** An address that a Service asks MetalLB for. */
export interface FixedAddress extends Request {
  readonly address: Known<AddressRange>;
  /** Services with the same one may share an address. */
  readonly sharingKey: string | undefined;
}

/** A pool that a Service asks for by name. */
export interface RequestedPool extends Request {
  readonly pool: StringValue;
}

const ANNOTATION_GROUPS = ['metallb.io', 'metallb.universe.tf'];

function mayHoldRequest(text: string): boolean {
  return /loadBalancerIP|\/address-pool/.test(text) && declaresKind(text, (kind) => kind === 'Service');
}

function annotationPaths(name: string): string[][] {
  return ANNOTATION_GROUPS.map((group) => ['metadata', 'annotations', `${group}/${name}`]);
}

function isServed({ kind, root }: Manifest): boolean {
  return (
    kind === 'Service' &&
    stringAt(root, 'spec', 'type')?.value === 'LoadBalancer' &&
    !valueAt(root, 'spec', 'loadBalancerClass')
  );
}

function addressesOf({ root }: Manifest): Known<AddressRange>[] {
  const annotations = [...entriesAt(root, 'metadata', 'annotations').keys()];
  const asksMetallb = annotations.some((name) => name.startsWith('metallb.'));
  const asksAnother = annotations.some((name) => /kube-vip|cilium|service\.beta\.|\.google\.|gke\.io/.test(name));
  if (asksAnother && !asksMetallb) return [];
  const paths = [['spec', 'loadBalancerIP'], ...annotationPaths('loadBalancerIPs')];
  return paths.flatMap((path) => {
    const text = stringAt(root, ...path);
    if (!text) return [];
    return (
      text.value
        .split(',')
        .flatMap((part) => parseAddress(part.trim()) ?? [])
        // A public address most likely belongs to a cluster in a cloud.
        .filter((address) => asksMetallb || !isPublic(address))
        .map((address) => written(path.at(-1) ?? '', address, text))
    );
  });
}

/** Pairs Services with MetalLB where the nearest folder that holds any pools holds one set of them and at most one cluster. */
export const requests = defineQuery('requests of Services', (db) => {
  const found = { addresses: [] as FixedAddress[], pools: [] as RequestedPool[] };
  const files = findDocuments(db, (file) => mayHoldManifests(file) && mayHoldRequest(file.text));
  const all = db.get(fragments);
  const pools = all.flatMap((fragment) => fragment.pools ?? []);
  const allKnown = db.get(poolSets).every((set) => set.every(({ complete }) => complete));
  if (!allKnown || db.get(unreadFiles).length > 0 || pools.length === 0) return found;
  const namesKnown = db.get(resources).every(({ name }) => name !== undefined);
  const providersNear = byNearness(
    all.filter((fragment) => fragment.pools?.length),
    ({ path }) => path,
  );
  const installersNear = byNearness(
    all.filter(({ installer, machinesOnly }) => installer && !machinesOnly),
    ({ path }) => path,
  );

  for (const file of files) {
    const { folder, near: providers } = providersNear(folderOf(file.path));
    const installers = installersNear(folder);
    const nearby = providers.flatMap((fragment) => fragment.pools ?? []);
    const places = new Set(providers.map(({ path }) => folderOf(path)));
    const clusters = new Set(
      (installers.folder === folder ? installers.near : []).map((fragment) => fragment.joinKey ?? fragment),
    );
    if (places.size !== 1 || clusters.size > 1 || nearby.some(({ provider }) => provider !== METALLB)) continue;
    for (const service of manifestsIn(file).manifests.filter(isServed)) {
      const request = { service: service.name ?? 'Service', nearby, pools };
      const addresses = addressesOf(service);
      const named = annotationPaths('address-pool').flatMap((path) => stringAt(service.root, ...path) ?? []);
      if (addresses.length + named.length > 0) listScanned(db, file.path, 'service');
      const sharingKey = annotationPaths('allow-shared-ip')
        .map((path) => stringAt(service.written, ...path)?.value)
        .find(Boolean);
      for (const address of addresses) found.addresses.push({ ...request, address, sharingKey });
      for (const pool of namesKnown ? named : []) found.pools.push({ ...request, pool });
    }
  }
  return found;
});

export const fixedAddresses = defineQuery('fixed Service addresses', (db) => db.get(requests).addresses);
export const requestedPools = defineQuery('pools that Services ask for', (db) => db.get(requests).pools);

/** Services in different folders may be alternatives, or for different clusters. */
export const rivalAddresses = defineQuery('requests for one address', (db) => [
  ...groupBy(
    db.get(fixedAddresses),
    ({ address }) => `${folderOf(address.at.file.path)}:${address.value.text}`,
  ).values(),
]);
