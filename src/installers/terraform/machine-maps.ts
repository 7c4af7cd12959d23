import type { ClusterNode, Role } from '../../cluster/cluster.js';
import { parseAddress } from '../../core/addresses.js';
import { UNKNOWN, written } from '../../core/fact.js';
import { entriesAt, stringAt, type Entry, type Plain } from '../../core/value.js';
import { defineQuery } from '../../workspace/query.js';
import { Inputs, terraformDeployments } from './deployment.js';
import { isKubesprayModule } from './find-module.js';
import { nodeNamed, type Machines } from './fragment.js';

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

export const machineMaps = defineQuery('Terraform machine maps', (db) =>
  db
    .get(terraformDeployments)
    .filter(({ main }) => main.provider !== 'openstack' && main.provider !== 'aws')
    .map((deployment) => new Inputs(deployment, MACHINE_MAP_DEFAULTS))
    // "machines" is a common name: without Kubespray's node types it is someone else's.
    .filter((inputs) => mappedMachines(inputs).nodes.length > 0),
);
