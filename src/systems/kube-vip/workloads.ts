import { fragments } from '../../cluster/fragment.js';
import { defineSubject } from '../../finding/subject.js';
import { written, type Known } from '../../source/fact.js';
import { itemsAt, stringAt, valueAt, type Value } from '../../source/value.js';
import { declaresKind, withLayers, type Manifest, type ManifestOwner } from '../kubernetes/index.js';
import type { Context } from '../system.js';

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

function virtualAddressesOf(container: Value): Known<string>[] {
  const variables = new Map(
    itemsAt(container, 'env').map((item) => [stringAt(item, 'name')?.value, valueAt(item, 'value')]),
  );
  if (!/^(true|t|1)$/i.test(stringAt(variables.get('cp_enable'))?.value ?? '')) return [];
  const name = ADDRESS_VARIABLES.find((candidate) => stringAt(variables.get(candidate))?.value);
  const text = stringAt(variables.get(name));
  if (name === undefined || !text) return [];
  return text.value
    .split(',')
    .filter((part) => MEANT_AS_IP.test(part) && part !== '0.0.0.0' && part !== '::')
    .map((part) => written(`kube-vip's ${name}`, part, text));
}

export function assembleWorkloads(context: Context): void {
  for (const workload of withLayers(context.workspace, context.all(workloads))) {
    const virtualAddresses = containersOf(workload).flatMap(virtualAddressesOf);
    const { at, isPatched } = workload;
    if (!isPatched && virtualAddresses.length > 0)
      context.add(fragments, { path: at.file.path, at, network: { virtualAddresses } });
  }
}
