import { connectionOf, type Group, type Host } from '../../../ansible/index.js';
import { ROLES, type ClusterNode, type Member, type Role } from '../../../cluster/cluster.js';
import type { Fragment, FragmentRole } from '../../../cluster/fragment.js';
import { UNKNOWN, written, type Fact } from '../../../core/fact.js';
import type { Span } from '../../../core/source-file.js';
import { etcdType, hasIpv4 } from '../derived.js';
import { CONTROL_PLANE, ETCD, lookAlikeOf, namesOf, WORKERS, writtenGroup } from '../groups.js';
import { membersOf, type KubesprayCluster } from '../model.js';

const GROUP_OF: Readonly<Record<Role, string>> = { 'control-plane': CONTROL_PLANE, etcd: ETCD, worker: WORKERS };

/** Where each host is listed in a group, under either of its names, or in one of its descendants. */
function listingsOf({ written: inventory }: KubesprayCluster, name: string): Map<string, Span> {
  const places = new Map<string, Span>();
  const groups = new Set<Group>(namesOf(name).flatMap((each) => inventory.groups.get(each) ?? []));
  for (const group of groups) {
    for (const [host, at] of group.hosts) if (!places.has(host.name)) places.set(host.name, at);
    for (const child of group.children.keys()) groups.add(child);
  }
  return places;
}

export function hasKubeadmEtcd(cluster: KubesprayCluster): boolean {
  const type = etcdType(cluster.first, cluster);
  return type.known && type.value === 'kubeadm';
}

function refusesEmptyEtcd({ written: inventory, release }: KubesprayCluster): boolean {
  return inventory.groups.has(ETCD) && release.does('counts-control-plane-as-etcd');
}

/** With kubeadm's etcd and no group for it, the members are the control plane. */
export function groupFor(role: Role, cluster: KubesprayCluster): string {
  if (role !== 'etcd' || membersOf(cluster, ETCD).length > 0) return GROUP_OF[role];
  return hasKubeadmEtcd(cluster) && !refusesEmptyEtcd(cluster) ? CONTROL_PLANE : ETCD;
}

/** What Kubespray builds etcd's peer URLs from. kubeadm uses the node's own address. */
function peerAddressOf(cluster: KubesprayCluster, host: Host, address: Fact<string>): Fact<string> {
  if (hasKubeadmEtcd(cluster)) return address;
  const settings = cluster.settingsOf(host);
  const isIpv4 = hasIpv4(settings, cluster);
  const name = ['etcd_access_address', ...(isIpv4 ? ['access_ip', 'ip'] : ['access_ip6', 'ip6'])].find((each) =>
    settings.definition(each),
  );
  return name ? settings.text(name) : isIpv4 ? address : UNKNOWN;
}

function nodeOf(
  cluster: KubesprayCluster,
  host: Host,
  roles: readonly Role[],
  bastion: Fact<string> | undefined,
): ClusterNode {
  const settings = cluster.settingsOf(host);
  const { address, connection, jumpHost } = connectionOf(cluster.inventory, host);
  const own = settings.definition('ip') ? 'ip' : settings.definition('access_ip') && 'access_ip';
  // Another port suggests port forwarding, behind which the machine has an address of its own.
  const isDirect = connection.known && /:22(?: |$)/.test(connection.value);
  const nodeAddress = own ? settings.text(own) : isDirect ? address : UNKNOWN;
  return {
    name: host.name,
    at: host.at,
    roles,
    address: nodeAddress,
    ...(roles.includes('etcd') && { peerAddress: peerAddressOf(cluster, host, nodeAddress) }),
    // A group that is listed as a host is reported as that.
    nodeName:
      cluster.written.groups.has(host.name) && !settings.definition('ansible_host')
        ? UNKNOWN
        : written('inventory_hostname', host.name, host.at),
    connection,
    jumpHost: bastion && !settings.definition('ansible_ssh_common_args') ? bastion : jumpHost,
  };
}

function roleOf(cluster: KubesprayCluster, name: string, nodes: ReadonlyMap<string, ClusterNode>): FragmentRole {
  const listings = listingsOf(cluster, name);
  const members = membersOf(cluster, name).flatMap((host): Member[] => {
    const node = nodes.get(host.name);
    return node ? [{ node, at: listings.get(host.name) ?? host.at }] : [];
  });
  const isEmpty = members.length === 0;
  const group = (isEmpty ? lookAlikeOf(cluster.written, name) : undefined) ?? writtenGroup(cluster.written, name);
  const mayBeOtherwise =
    isEmpty && (cluster.surroundings.mayFill(name) || (name === ETCD && !etcdType(cluster.first, cluster).known));
  return { name, at: group?.at ?? cluster.written.at, members, complete: cluster.hostsKnown && !mayBeOtherwise };
}

export function nodesOf(cluster: KubesprayCluster): Pick<Fragment, 'nodes' | 'roles'> {
  if (cluster.written.hosts.size === 0) return {};
  const holders = ROLES.map((role) => ({ role, hosts: new Set(membersOf(cluster, groupFor(role, cluster))) }));
  const bastion = cluster.inventory.hosts.get('bastion');
  const jump = bastion && connectionOf(cluster.inventory, bastion).address;
  const nodes = new Map<string, ClusterNode>();
  for (const host of cluster.hosts) {
    const roles = holders.filter(({ hosts }) => hosts.has(host)).map(({ role }) => role);
    nodes.set(host.name, nodeOf(cluster, host, roles, jump));
  }
  const roles = ROLES.map((role) => [role, roleOf(cluster, groupFor(role, cluster), nodes)] as const);
  return { nodes: [...nodes.values()], roles: Object.fromEntries(roles) };
}
