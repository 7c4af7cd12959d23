import { attach, defineAttachment, type Attachment } from '../../cluster/attachment.js';
import type { Fragment } from '../../cluster/fragment.js';
import { arpAnnouncers } from '../../cluster/pools.js';
import { written, type Known } from '../../core/fact.js';
import { isUnsetAt, textAt } from '../../core/settings.js';
import { itemsAt, stringAt, type Value } from '../../core/value.js';
import {
  asApplied,
  declaresKind,
  isKustomized,
  retagsKubeVip,
  type Manifest,
  type ManifestOwner,
} from '../../kubernetes/index.js';
import { findManifests } from '../../kubernetes/loading.js';
import { defineQuery, type Db } from '../../workspace/query.js';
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

const WORKLOAD_OWNER: ManifestOwner = {
  kind: 'kube-vip',
  isOwn: (text) =>
    text.includes('kube-vip') && /vip_|cp_enable/.test(text) && declaresKind(text, (kind) => POD_SPECS.has(kind)),
  owns: (manifest) => containersOf(manifest).length > 0,
};

/** The DaemonSets and static pods that run kube-vip. */
const workloads = defineQuery('kube-vip workloads', (db) => asApplied(db, findManifests(db, WORKLOAD_OWNER)));

/** A fragment attaches the kubeconfig on the host with which a static pod takes the lease for the control plane's address. */
export const leaseKubeconfigs = defineAttachment<Known<string>>('kubeconfigs of kube-vip');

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

export function workloadFragments(db: Db): Fragment[] {
  return db.get(workloads).flatMap((workload) => {
    const { at, home: path, targets, isPatch, isPatched } = workload;
    if (isPatched) return [];
    const containers = containersOf(workload).map(readContainer);
    // A kustomization that no target reaches may replace the image's tag.
    const mayBeRetagged = targets.length === 0 && isKustomized(db, at.file.path) && retagsKubeVip(db);
    for (const container of isPatch || mayBeRetagged ? [] : containers) db.note(kubeVipContainers, container);
    const virtualAddresses = containers.flatMap(virtualAddressesOf);
    const attachments = containers.flatMap((container) => attachmentsOf(workload, container));
    if (path === undefined || virtualAddresses.length + attachments.length === 0) return [];
    return { path, at, attachments, ...(virtualAddresses.length > 0 && { network: { virtualAddresses } }) };
  });
}
