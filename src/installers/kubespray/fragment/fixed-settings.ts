import type { Setting } from '../../../cluster/cluster.js';
import { defaulted, UNKNOWN, written, type Fact } from '../../../core/fact.js';
import { etcdType, usesCalico } from '../derived.js';
import { WORKERS } from '../groups.js';
import type { KubesprayCluster } from '../model.js';
import type { Settings } from '../settings.js';
import { ifValid } from './choices.js';

const CALICO_POOL =
  'Kubespray compares it with the running pool and stops ("Your inventory doesn\'t match the current cluster configuration"). Migrate the pool with calicoctl first.';

const RUNTIME =
  'Kubespray does not support changing the runtime of a running node. Drain each node and migrate it by hand, or replace it.';

/** Known only if all workers agree: moving them one by one is how it is done. */
function workersRuntime({ nodes, inventory }: KubesprayCluster): Fact<string> {
  const [runtime = UNKNOWN, ...others] = nodes
    .filter(({ host }) => inventory.groupsOf(host).some(({ name }) => name === WORKERS))
    .map((settings) => ifValid(settings.text('container_manager')));
  return runtime.known && others.every((other) => other.known && other.value === runtime.value) ? runtime : UNKNOWN;
}

/** A pool that follows the pod range stays the same when that changes, which is reported already. */
function calicoPool({ first, inventory }: KubesprayCluster): Fact<string> {
  const name = 'calico_pool_cidr';
  const [pool, pods] = [first.text(name), first.text('kube_pods_subnet')];
  const follows = first.leavesAlone(name) || (pool.known && pods.known && pool.value === pods.value);
  return follows ? defaulted(name, 'kube_pods_subnet', inventory.at) : pool;
}

/** The API endpoint is known only behind a load balancer, so its coming and going is compared here. */
function balancerState(first: Settings): Fact<string> {
  const name = 'loadbalancer_apiserver';
  const definition = first.definition(name);
  if (definition) return written(name, 'set', definition.at);
  return first.leavesAlone(name) ? defaulted(name, 'not set', first.host.at) : UNKNOWN;
}

/** Settings of the whole cluster that a running one cannot change. */
export function fixedSettingsOf(cluster: KubesprayCluster): Map<string, Setting> {
  const { first } = cluster;
  const settings = new Map<string, Setting>();
  const fix = (name: string, fixedBecause: string, value = first.text(name)): unknown =>
    settings.set(name, { value, fixedBecause });

  fix('container_manager', RUNTIME, ifValid(first.text('container_manager')));
  fix('container_manager of the workers', RUNTIME, workersRuntime(cluster));
  fix(
    'kube_apiserver_port',
    'The kubeconfigs and the load balancers of the running nodes still name the old port.',
    first.definition('loadbalancer_apiserver') ? UNKNOWN : first.text('kube_apiserver_port'),
  );
  fix(
    'etcd_deployment_type',
    'Kubespray does not move a running etcd from one kind of deployment to another, and the kubeadm kind is for new clusters only.',
    ifValid(etcdType(cluster.etcd[0] ?? first, cluster)),
  );
  fix(
    'cluster_name',
    'Kubeconfigs and, unless dns_domain is set, every Service name and certificate still carry the old name.',
  );
  fix(
    'dns_domain',
    'Running pods, service account tokens and certificates still carry the old domain.',
    first.text(first.leavesAlone('dns_domain') ? 'cluster_name' : 'dns_domain'),
  );
  fix(
    'loadbalancer_apiserver',
    'It decides the API endpoint, and the kubeconfigs of the running nodes still name the old one.',
    balancerState(first),
  );
  if (!usesCalico(first)) return settings;
  fix(
    'calico_datastore',
    "Kubespray does not move Calico's data: the new store has no pools and no addresses. Migrate with calicoctl first.",
    ifValid(first.text('calico_datastore')),
  );
  fix('calico_pool_blocksize', CALICO_POOL);
  for (const name of ['calico_ipip_mode', 'calico_vxlan_mode']) fix(name, CALICO_POOL, ifValid(first.text(name)));
  fix('calico_pool_cidr', CALICO_POOL, calicoPool(cluster));
  return settings;
}
