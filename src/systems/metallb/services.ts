import { isPublic, parseAddress, type AddressRange } from '../../cluster/addresses.js';
import type { Pool } from '../../cluster/cluster.js';
import { fragments, type Fragment } from '../../cluster/fragment.js';
import { defineSubject } from '../../finding/subject.js';
import { groupBy } from '../../source/collections.js';
import { written, type Known } from '../../source/fact.js';
import { ancestorsOf, folderOf } from '../../source/paths.js';
import type { SourceFile } from '../../source/source-file.js';
import { entriesAt, stringAt, valueAt } from '../../source/value.js';
import { declaresKind, manifestsIn, type Manifest } from '../kubernetes/index.js';
import type { Context } from '../system.js';
import { METALLB, poolSets } from './pool.js';
import { unreadFiles } from './resources.js';

/** An address that a Service asks MetalLB for. */
export interface FixedAddress {
  readonly service: string;
  readonly address: Known<AddressRange>;
  /** The pools of its cluster. */
  readonly nearby: readonly Pool[];
  /** Every pool in the repository: one kept far away may belong to its cluster too. */
  readonly pools: readonly Pool[];
}

export const serviceFiles = defineSubject<SourceFile>('files with Services');
export const fixedAddresses = defineSubject<FixedAddress>('fixed Service addresses');

const ANNOTATIONS = ['metallb.io/loadBalancerIPs', 'metallb.universe.tf/loadBalancerIPs'];

export function mayFixAddress(text: string): boolean {
  return text.includes('loadBalancerIP') && declaresKind(text, (kind) => kind === 'Service');
}

function addressesOf({ root }: Manifest): Known<AddressRange>[] {
  const annotations = [...entriesAt(root, 'metadata', 'annotations').keys()];
  const asksMetallb = annotations.some((name) => name.startsWith('metallb.'));
  const asksAnother = annotations.some((name) => /kube-vip|cilium|service\.beta\.|\.google\.|gke\.io/.test(name));
  const isServed =
    stringAt(root, 'spec', 'type')?.value === 'LoadBalancer' && !valueAt(root, 'spec', 'loadBalancerClass');
  if (!isServed || (asksAnother && !asksMetallb)) return [];
  const paths = [['spec', 'loadBalancerIP'], ...ANNOTATIONS.map((name) => ['metadata', 'annotations', name])];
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

function byEveryAncestor(all: readonly Fragment[]): (folder: string) => Fragment[] {
  const pairs = all.flatMap((fragment) => ancestorsOf(fragment.path).map((folder) => ({ folder, fragment })));
  const groups = groupBy(pairs, ({ folder }) => folder);
  return (folder) => groups.get(folder)?.map(({ fragment }) => fragment) ?? [];
}

/** Pairs Services with MetalLB where the nearest folder that holds any pools holds one set of them and at most one cluster. */
export function addFixedAddresses(context: Context): void {
  const all = context.all(fragments);
  const pools = all.flatMap((fragment) => fragment.pools ?? []);
  const allKnown = context.all(poolSets).every((set) => set.every(({ complete }) => complete));
  if (!allKnown || context.all(unreadFiles).length > 0 || pools.length === 0) return;
  const providersIn = byEveryAncestor(all.filter((fragment) => fragment.pools?.length));
  const installersIn = byEveryAncestor(all.filter(({ installer, machinesOnly }) => installer && !machinesOnly));

  for (const file of context.all(serviceFiles)) {
    const folder = ancestorsOf(file.path).find((ancestor) => providersIn(ancestor).length > 0) ?? '';
    const providers = providersIn(folder);
    const nearby = providers.flatMap((fragment) => fragment.pools ?? []);
    const places = new Set(providers.map(({ path }) => folderOf(path)));
    const clusters = new Set(installersIn(folder).map((fragment) => fragment.joinKey ?? fragment));
    if (places.size !== 1 || clusters.size > 1 || nearby.some(({ provider }) => provider !== METALLB)) continue;
    for (const service of manifestsIn(file).manifests.filter(({ kind }) => kind === 'Service'))
      for (const address of addressesOf(service)) {
        context.checked(file.path, 'service');
        context.add(fixedAddresses, { service: service.name ?? 'Service', address, nearby, pools });
      }
  }
}
