import type { ClusterNode, Role } from '../../cluster/cluster.js';
import { UNKNOWN, written } from '../../core/fact.js';
import { hostCount, numbered } from './counts.js';
import type { Inputs } from './deployment.js';
import { isKubesprayModule } from './find-module.js';
import type { Machines } from './fragment.js';

const MASTERS = 'aws_kube_master_num';
const ETCD = 'aws_etcd_num';
const WORKERS = 'aws_kube_worker_num';

/** Nodes are called by their Name tag here; in the inventory they have the names that AWS gives them. */
export function awsMachines(inputs: Inputs): Machines {
  const name = inputs.text('aws_cluster_name');
  const etcd = hostCount(inputs, ETCD);
  const isStacked = etcd.known && etcd.value === 0;
  const nodesOf = (variable: string, tag: string, roles: readonly Role[]): ClusterNode[] => {
    const at = inputs.placeOf(variable);
    const prefix = name.known ? `kubernetes-${name.value}-${tag}` : tag;
    return numbered(hostCount(inputs, variable), (index) => ({
      name: `${prefix}${index}`,
      at,
      roles,
      address: UNKNOWN,
    }));
  };
  const roleOf = (variable: string): Machines['roles'][Role] => ({
    at: inputs.placeOf(variable),
    complete: hostCount(inputs, variable).known,
  });
  const subnets = inputs.items('aws_cidr_subnets_private');
  return {
    name,
    nodes: [
      ...nodesOf(MASTERS, 'master', isStacked ? ['control-plane', 'etcd'] : ['control-plane']),
      ...nodesOf(ETCD, 'etcd', ['etcd']),
      ...nodesOf(WORKERS, 'worker', ['worker']),
    ],
    roles: { 'control-plane': roleOf(MASTERS), etcd: roleOf(isStacked ? MASTERS : ETCD), worker: roleOf(WORKERS) },
    nodeRanges: subnets.known
      ? subnets.value.map((item) =>
          item.kind === 'string' ? written(subnets.name, item.value, subnets.isDefault ? subnets.at : item) : UNKNOWN,
        )
      : [],
    doubtful: !inputs.module || !isKubesprayModule(inputs.module),
    etcdNote: `With ${ETCD} = 0, the masters are the etcd members.`,
  };
}
