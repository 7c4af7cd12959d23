import { parseAddress } from '../../cluster/addresses.js';
import type { ClusterNode, Role } from '../../cluster/cluster.js';
import { defineSubject } from '../../finding/subject.js';
import { UNKNOWN, written } from '../../source/fact.js';
import { entriesAt, stringAt, type Entry, type Plain } from '../../source/value.js';
import type { Inputs } from './deployment.js';
import { isKubesprayModule } from './find-module.js';
import { nodeNamed, type Machines } from './fragment.js';

/** Clusters on Hetzner, Exoscale, GCP, UpCloud or vSphere. */
export const machineMaps = defineSubject<Inputs>('Terraform machine maps');

export const MACHINE_MAP_DEFAULTS = new Map<string, Plain>([['network_zone', 'eu-central']]);

export const NODE_TYPES = new Map<string, readonly Role[]>([
  ['master', ['control-plane', 'etcd']],
  ['worker', ['worker']],
  ['bastion', []],
]);

export function machineEntries(inputs: Inputs): ReadonlyMap<string, Entry> {
  const machines = inputs.value('machines');
  return entriesAt(machines.known ? machines.value : undefined);
}

export function mappedMachines(inputs: Inputs): Machines {
  const prefix = inputs.text('prefix');
  const entries = [...machineEntries(inputs)].map(([name, entry]) => ({
    name,
    entry,
    roles: NODE_TYPES.get(stringAt(entry.value, 'node_type')?.value ?? ''),
  }));
  const nodes = entries.flatMap(({ name, entry, roles }): ClusterNode[] => {
    if (!roles?.length) return [];
    const ip = stringAt(entry.value, 'ip');
    const address = ip && parseAddress(ip.value) ? written('ip', ip.value, ip) : UNKNOWN;
    return [{ ...nodeNamed(prefix.known && prefix.value === '' ? UNKNOWN : prefix, name, entry.key, roles), address }];
  });
  const { file, start } = inputs.placeOf('machines');
  const role = { at: file.span(start, start + 1), complete: entries.length > 0 && entries.every(({ roles }) => roles) };
  return {
    name: prefix,
    nodes,
    roles: { 'control-plane': role, etcd: role, worker: role },
    nodeRanges: [inputs.text('private_network_cidr')],
    doubtful: !inputs.module || !isKubesprayModule(inputs.module),
    etcdNote: 'Every machine whose node_type is "master" is an etcd member.',
  };
}
