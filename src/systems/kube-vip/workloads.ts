import { attach, fragments, type Attachment } from '../../cluster/fragment.js';
import { arpAnnouncers } from '../../cluster/pools.js';
import { defineSubject } from '../../finding/subject.js';
import { written, type Known } from '../../source/fact.js';
import { isUnsetAt, textAt } from '../../source/settings.js';
import { itemsAt, stringAt, type Value } from '../../source/value.js';
import {
  declaresKind,
  isKustomized,
  retagsKubeVip,
  withLayers,
  type Manifest,
  type ManifestOwner,
} from '../kubernetes/index.js';
import type { Context } from '../system.js';
import { isOn, kubeVipContainers, readContainer, variableOf, type KubeVipContainer } from './container.js';

const POD_SPECS = new Map([
  ['Pod', ['spec']],
  ['DaemonSet', ['spec', 'template', 'spec']],
]);
const IMAGE = /(?:^|\/)kube-vip(?:-iptables)?(?:[:@]|$)/;
/** The first that is set is used. */
const ADDRESS_VARIABLES = ['address', 'vip_address'];
/** "address" may be a DNS name too. */
const MEANT_AS_IP = /^\d+\.\d+\.[\d./]*$|^[\da-f]*:[\da-f]*:[\da-f:./]*$/i;

function containersOf({ kind, written }: Manifest): Value[] {
  const path = POD_SPECS.get(kind);
  return (path ? itemsAt(written, ...path, 'containers') : []).filter(
    (container) =>
      IMAGE.test(stringAt(container, 'image')?.value ?? '') || stringAt(container, 'name')?.value === 'kube-vip',
  );
}

export const WORKLOAD_OWNER: ManifestOwner = {
  kind: 'kube-vip',
  isOwn: (text) =>
    text.includes('kube-vip') && /vip_|cp_enable/.test(text) && declaresKind(text, (kind) => POD_SPECS.has(kind)),
  owns: (manifest) => containersOf(manifest).length > 0,
};

/** The DaemonSets and static pods that run kube-vip. */
export const workloads = defineSubject<Manifest>('kube-vip workloads');

/** A fragment attaches the kubeconfig on the host with which a static pod takes the lease for the control plane's address. */
export const leaseKubeconfigs = defineSubject<Known<string>>('kubeconfigs of kube-vip');

function virtualAddressesOf(container: KubeVipContainer): Known<string>[] {
  const name = ADDRESS_VARIABLES.find((candidate) => !isUnsetAt(container.variables.get(candidate), 'value'));
  const text = name !== undefined && isOn(container, 'cp_enable') && variableOf(container, name);
  if (!text) return [];
  return text.value
    .split(',')
    .filter((part) => MEANT_AS_IP.test(part) && part !== '0.0.0.0' && part !== '::')
    .map((part) => written(`kube-vip's ${name}`, part, text.at));
}

function attachmentsOf({ kind, root }: Manifest, container: KubeVipContainer): Attachment[] {
  const arp = isOn(container, 'svc_enable') && isOn(container, 'vip_arp') && variableOf(container, 'vip_arp');
  const takesLease = kind === 'Pod' && isOn(container, 'cp_enable') && isOn(container, 'vip_leaderelection');
  const kubeconfigs = (takesLease ? itemsAt(root, 'spec', 'volumes') : [])
    .flatMap((volume) => textAt(volume, 'hostPath', 'path') ?? [])
    .filter(({ value }) => value.endsWith('.conf'));
  return [
    ...(arp ? [attach(arpAnnouncers, { provider: 'kube-vip', at: arp.at })] : []),
    ...kubeconfigs.map((path) => attach(leaseKubeconfigs, path)),
  ];
}

export function assembleWorkloads(context: Context): void {
  for (const workload of withLayers(context.workspace, context.all(workloads))) {
    const { at, isPatch, isPatched } = workload;
    if (isPatched) continue;
    const { path } = at.file;
    const containers = containersOf(workload).map(readContainer);
    // A kustomization may replace the image's tag.
    const mayBeRetagged = isKustomized(context.workspace, path) && retagsKubeVip(context.workspace);
    for (const container of isPatch || mayBeRetagged ? [] : containers) context.add(kubeVipContainers, container);
    const virtualAddresses = containers.flatMap(virtualAddressesOf);
    const attachments = containers.flatMap((container) => attachmentsOf(workload, container));
    if (virtualAddresses.length + attachments.length > 0)
      context.add(fragments, {
        path,
        at,
        attachments,
        ...(virtualAddresses.length > 0 && { network: { virtualAddresses } }),
      });
  }
}
