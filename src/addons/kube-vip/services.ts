import { attach } from '../../cluster/attachment.js';
import { fragments, type Fragment } from '../../cluster/fragment.js';
import { serviceAddresses, type ServiceAddress } from '../../cluster/pools.js';
import { parseAddress } from '../../core/addresses.js';
import { isKnown, mapFact } from '../../core/fact.js';
import { splitAtCommas, textAt } from '../../core/settings.js';
import type { SourceFile } from '../../core/source-file.js';
import { entriesAt, stringAt, valueAt } from '../../core/value.js';
import { asApplied, declaresKind, manifestsIn, type Manifest } from '../../kubernetes/index.js';
import { mayHoldManifests } from '../../kubernetes/loading.js';
import { findDocuments } from '../../repo/documents.js';
import { listScanned } from '../../repo/listing.js';
import type { Db } from '../../workspace/query.js';

/** In a Service's spec, or in the annotation of kube-vip, MetalLB or Cilium. */
const REQUEST = /loadbalancerIP|lb-?ipam.{0,10}ips/i;

function mayAskForAddress({ text }: SourceFile): boolean {
  return text.includes('LoadBalancer') && REQUEST.test(text) && declaresKind(text, (kind) => kind === 'Service');
}

function requestsOf({ kind, name: service = 'Service', root }: Manifest): ServiceAddress[] {
  const annotations = valueAt(root, 'metadata', 'annotations');
  // A Service that names its lease may share the control plane's, and so its machine.
  if (
    kind !== 'Service' ||
    stringAt(root, 'spec', 'type')?.value !== 'LoadBalancer' ||
    valueAt(annotations, 'kube-vip.io/leaseName')
  )
    return [];
  const annotated = [...entriesAt(annotations).keys()]
    .filter((name) => REQUEST.test(name))
    .map((name) => textAt(annotations, name));
  return (annotated.length > 0 ? annotated : [textAt(root, 'spec', 'loadBalancerIP')])
    .filter(isKnown)
    .flatMap(splitAtCommas)
    .map((part) => mapFact(part, (text) => parseAddress(text.trim())))
    .filter(isKnown)
    .map((address) => ({ service, address }));
}

/** Offers the clusters each Service that asks for the virtual address of any of them. */
export function serviceFragments(db: Db): Fragment[] {
  const files = findDocuments(db, (file) => mayHoldManifests(file) && mayAskForAddress(file));
  const virtual = new Set(
    db
      .get(fragments)
      .flatMap(({ network }) => network?.virtualAddresses ?? [])
      .filter(isKnown)
      .flatMap(({ value }) => parseAddress(value)?.first ?? []),
  );
  if (virtual.size === 0) return [];
  const clashesOf = (manifest: Manifest): ServiceAddress[] =>
    requestsOf(manifest).filter(({ address }) => virtual.has(address.value.first));
  const clashing = files
    .flatMap((file) => manifestsIn(file).manifests)
    .filter((manifest) => clashesOf(manifest).length > 0);
  return asApplied(db, clashing).flatMap((service) => {
    const { at, home } = service;
    if (home === undefined) return [];
    listScanned(db, at.file.path, 'service');
    return {
      path: home,
      at,
      attachments: clashesOf(service).map((request) => attach(serviceAddresses, request)),
    };
  });
}
