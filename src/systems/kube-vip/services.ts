import { parseAddress } from '../../cluster/addresses.js';
import { attach, fragments } from '../../cluster/fragment.js';
import { serviceAddresses, type ServiceAddress } from '../../cluster/pools.js';
import { defineSubject } from '../../finding/subject.js';
import { isKnown, mapFact } from '../../source/fact.js';
import { splitAtCommas, textAt } from '../../source/settings.js';
import type { SourceFile } from '../../source/source-file.js';
import { entriesAt, stringAt, valueAt } from '../../source/value.js';
import { declaresKind, manifestsIn, withLayers, type Manifest } from '../kubernetes/index.js';
import type { Context } from '../system.js';

/** In a Service's spec, or in the annotation of kube-vip, MetalLB or Cilium. */
const REQUEST = /loadbalancerIP|lb-?ipam.{0,10}ips/i;

export const serviceFiles = defineSubject<SourceFile>('files with Services that ask for an address');

export function mayAskForAddress({ text }: SourceFile): boolean {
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
export function assembleServices(context: Context): void {
  const virtual = new Set(
    context
      .all(fragments)
      .flatMap(({ network }) => network?.virtualAddresses ?? [])
      .filter(isKnown)
      .flatMap(({ value }) => parseAddress(value)?.first ?? []),
  );
  if (virtual.size === 0) return;
  const clashesOf = (manifest: Manifest): ServiceAddress[] =>
    requestsOf(manifest).filter(({ address }) => virtual.has(address.value.first));
  const clashing = context
    .all(serviceFiles)
    .flatMap((file) => manifestsIn(file).manifests)
    .filter((manifest) => clashesOf(manifest).length > 0);
  for (const service of withLayers(context.workspace, clashing).filter(({ isPatched }) => !isPatched)) {
    const { at } = service;
    context.scanned(at.file.path, 'service');
    context.add(fragments, {
      path: at.file.path,
      at,
      attachments: clashesOf(service).map((request) => attach(serviceAddresses, request)),
    });
  }
}
