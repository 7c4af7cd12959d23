import { connectionOf, type Host, type Inventory } from '../../ansible/index.js';
import type { ClusterNode, Role } from '../../cluster/cluster.js';
import type { Fragment, FragmentRole } from '../../cluster/fragment.js';
import { groupBy } from '../../core/collections.js';
import { UNKNOWN, written, type Fact } from '../../core/fact.js';
import { LIMITS } from '../../core/limits.js';
import { entryAt, type Value } from '../../core/value.js';
import { CONTROL_PLANE, nodePoolsOf, serverAddressesOf, type NodePool } from './machines.js';
import type { Settings } from './settings.js';

export const GROUPS = { controlPlane: 'k8s_control_plane', workers: 'k8s_node' } as const;
/** etcd runs on the control plane nodes. */
const CONTROL_ROLES: readonly Role[] = ['control-plane', 'etcd'];

export interface Machines extends Required<Pick<Fragment, 'nodes' | 'roles'>> {
  /** Jump, NFS, registry and database servers. */
  readonly others: readonly ClusterNode[];
}

function rolesWith(controlPlane: FragmentRole, worker: FragmentRole): Machines['roles'] {
  return { 'control-plane': controlPlane, etcd: controlPlane, worker };
}

export function machinesOfInventory(inventory: Inventory): Machines {
  const [controlPlane, workers] = [
    new Set(inventory.hostsOf(GROUPS.controlPlane)),
    new Set(inventory.hostsOf(GROUPS.workers)),
  ];
  const nodeOf = (host: Host): ClusterNode => ({
    name: host.name,
    at: host.at,
    roles: [...(controlPlane.has(host) ? CONTROL_ROLES : []), ...(workers.has(host) ? (['worker'] as const) : [])],
    ...connectionOf(inventory, host),
  });
  const roleOf = (name: string): FragmentRole => ({
    name,
    at: inventory.groups.get(name)?.at ?? inventory.at,
    complete: inventory.hostsKnown,
  });
  const others = [...inventory.hosts.values()]
    .filter((host) => !controlPlane.has(host) && !workers.has(host))
    .map(nodeOf);
  return {
    nodes: [...new Set([...controlPlane, ...workers])].map(nodeOf),
    roles: rolesWith(roleOf(GROUPS.controlPlane), roleOf(GROUPS.workers)),
    // One machine may serve twice, under two names.
    others: [...groupBy(others, ({ address, name }) => (address.known ? address.value : name)).values()].map(
      ([first]) => first,
    ),
  };
}

function addressOf(name: string, value: Value): Fact<string> {
  return value.kind === 'string' && value.value !== '' ? written(name, value.value, value) : UNKNOWN;
}

/** A machine goes by its static address, as it does in the generated inventory. */
function nodesOfPool({ name, at, addresses, size = 0 }: NodePool): ClusterNode[] {
  const roles = name === CONTROL_PLANE ? CONTROL_ROLES : (['worker'] as const);
  return Array.from({ length: Math.min(size, LIMITS.hostsFromRanges) }, (_, index) => {
    const value = addresses[index];
    const address = value ? addressOf('address', value) : UNKNOWN;
    return {
      name: address.known ? address.value : `${name}-${String(index + 1).padStart(2, '0')}`,
      at: value ?? at,
      roles,
      address,
    };
  });
}

export function machinesOfTfvars(tfvars: Settings): Machines {
  const pools = nodePoolsOf(tfvars);
  const controlPlane = pools.find(({ name }) => name === CONTROL_PLANE);
  const at = entryAt(tfvars.root, 'node_pools')?.key ?? tfvars.at;
  const servers = serverAddressesOf(tfvars).map(({ machine, value }) => ({
    name: machine,
    at: value,
    roles: [],
    address: addressOf('address', value),
  }));
  return {
    nodes: [...pools.flatMap(nodesOfPool), ...servers],
    roles: rolesWith(
      { name: CONTROL_PLANE, at: controlPlane?.at ?? at, complete: controlPlane?.size !== undefined },
      // Missing and empty worker pools have rules of their own.
      {
        name: 'node_pools',
        at,
        complete:
          pools.some(({ name, size }) => name !== CONTROL_PLANE && size) &&
          pools.every(({ size }) => size !== undefined),
      },
    ),
    others: [],
  };
}
