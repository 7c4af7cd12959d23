import { attach } from '../../cluster/attachment.js';
import type { Fragment } from '../../cluster/fragment.js';
import { serviceAddresses } from '../../cluster/pools.js';
import { parseAddress, type AddressRange } from '../../core/addresses.js';
import { written, type Known } from '../../core/fact.js';
import { textOf, type Span } from '../../core/source-file.js';
import { entriesAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { helmReleases, type HelmRelease } from '../../kubernetes/helm/index.js';
import { sectionsOf } from '../../kubernetes/helm/settings.js';
import type { Manifest } from '../../kubernetes/index.js';
import { objectSets, type ObjectSet } from '../../kubernetes/object-sets.js';
import { findFiles } from '../../repo/documents.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { installs } from './install.js';
import { POOL_KIND, poolSets, type CiliumPool } from './pools.js';

const ADDRESSES = ['lbipam.cilium.io/ips', 'io.cilium/lb-ipam-ips'];
const SHARING = ['lbipam.cilium.io/sharing-key', 'io.cilium/lb-ipam-sharing-key'];
const DECLARES_POOL = new RegExp(`^[ -]*kind: ["']?${POOL_KIND}\\b`, 'm');
const OTHER_BALANCER = /^kind: (?:IPAddressPool|AddressPool)\b|kube-vip-cloud-provider|chart: metallb/m;

/** An address that a Service, a Gateway or a chart's values ask for. */
export interface Request {
  readonly owner: string;
  readonly address: Known<AddressRange>;
  readonly sharingKey: Value | undefined;
  /** `externalTrafficPolicy: Local`. */
  readonly local: Span | undefined;
  /** Only a plain Service shows the labels by which a pool selects it. */
  readonly service?: Manifest;
}

/** What one cluster gets of Cilium and its load balancer, as far as one set of objects shows. */
export interface Site {
  readonly set: ObjectSet;
  /** Absent unless there is exactly one. */
  readonly install: HelmRelease | undefined;
  readonly pools: readonly CiliumPool[];
  /** Those, and the pools that no GitOps tool is seen to apply. Empty if any may be hidden. */
  readonly possiblePools: readonly CiliumPool[];
  readonly requests: readonly Request[];
}

function requestsIn(
  owner: string,
  annotations: Value | undefined,
  spec: Value | undefined,
  isOnlyBalancer: boolean,
): Request[] {
  const type = stringAt(spec, 'type')?.value;
  const given = valueAt(spec, 'loadBalancerClass');
  if (
    /^(?:ClusterIP|NodePort|ExternalName)$/.test(type ?? '') ||
    (given && !stringAt(given)?.value.startsWith('io.cilium/'))
  )
    return [];
  const annotated = ADDRESSES.flatMap((name) => stringAt(annotations, name) ?? []);
  const plain = isOnlyBalancer && type === 'LoadBalancer' ? stringAt(spec, 'loadBalancerIP') : undefined;
  const text = annotated[0] ?? plain;
  if (!text) return [];
  const [sharingKey] = SHARING.flatMap((name) => valueAt(annotations, name) ?? []);
  const policy = stringAt(spec, 'externalTrafficPolicy');
  const local = policy?.value === 'Local' ? policy : undefined;
  return text.value
    .split(',')
    .flatMap((part) => parseAddress(part.trim()) ?? [])
    .map((address) => ({ owner, address: written('address', address, text), sharingKey, local }));
}

function requestsOfObject(object: Manifest, isOnlyBalancer: boolean): Request[] {
  const { kind, name = kind, namespace, root } = object;
  const [owner, spec] = [namespace ? `${namespace}/${name}` : name, valueAt(root, 'spec')];
  if (kind === 'Gateway') return requestsIn(owner, valueAt(spec, 'infrastructure', 'annotations'), undefined, false);
  if (kind !== 'Service' || stringAt(spec, 'type')?.value !== 'LoadBalancer') return [];
  return requestsIn(owner, valueAt(root, 'metadata', 'annotations'), spec, isOnlyBalancer).map((request) => ({
    ...request,
    service: object,
  }));
}

function requestsOfRelease(
  { values, at, chart = 'chart', isComplete }: HelmRelease,
  isOnlyBalancer: boolean,
): Request[] {
  const owner = /^[\w.-]+$/.test(textOf(at)) ? textOf(at) : chart;
  return (isComplete ? sectionsOf(values) : []).flatMap(({ map, path }) => {
    // Charts often copy a Service's annotations to an Ingress or a pod, where they do nothing.
    if (path.some((step) => /^ingress$|^pod/.test(step)) && !path.some((step) => /service/i.test(step))) return [];
    const annotations = [...entriesAt(map)].find(([name]) => /^(?:service)?annotations$/i.test(name))?.[1].value;
    return requestsIn(owner, annotations, map, isOnlyBalancer);
  });
}

export const sites = defineQuery("sites of Cilium's load balancer", (db): Site[] => {
  const withPools = db.get(poolSets);
  if (withPools.length === 0 && db.get(installs).length === 0) return [];
  const all = withPools.flatMap(({ pools }) => pools);
  const read = new Set(all.map(({ object }) => object.written.file.path));
  const areAllRead = findFiles(db, ({ path, text }) => !path.endsWith('.md') && DECLARES_POOL.test(text)).every(
    ({ path }) => read.has(path),
  );
  const isOnlyBalancer = findFiles(db, ({ text }) => OTHER_BALANCER.test(text)).length === 0;
  const unplaced = withPools.filter(({ set }) => !set.target?.deliveries);
  return db.get(objectSets).map((set): Site => {
    const pools = withPools.find((each) => each.set === set)?.pools ?? [];
    const releases = db.get(helmReleases).filter(({ target }) => target && target === set.target);
    const [install, ...others] = releases.filter((release) => db.get(installs).includes(release));
    const possible =
      set.target?.deliveries && pools.length > 0 ? [...pools, ...unplaced.flatMap((each) => each.pools)] : all;
    const asksCilium = isOnlyBalancer && pools.length > 0;
    return {
      set,
      install: others.length === 0 ? install : undefined,
      pools,
      possiblePools: areAllRead && possible.every(({ isComplete }) => isComplete) ? possible : [],
      requests: [
        ...set.objects.flatMap((object) => requestsOfObject(object, asksCilium)),
        ...releases.flatMap((release) => requestsOfRelease(release, asksCilium)),
      ],
    };
  });
});

export function requestFragments(db: Db): Fragment[] {
  return db.get(sites).flatMap(({ set, requests }) =>
    requests.map(({ owner, address }) => ({
      path: set.target?.path ?? address.at.file.path,
      at: address.at,
      attachments: [attach(serviceAddresses, { service: owner, address })],
    })),
  );
}
