import { effectiveInventories } from '../../ansible/discovery/registry.js';
import { connectionOf, type Inventory } from '../../ansible/index.js';
import { selectHosts } from '../../ansible/playbooks/index.js';
import { written } from '../../core/fact.js';
import { declaredClusters, declaredClustersOf, statedRelease, type DeclaredCluster } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { ROLES, type ClusterNode, type Role } from '../cluster.js';
import { fragments, type Fragment, type FragmentRole } from '../fragment.js';

/** The `installer` of a cluster with declared roles that names none. */
const OWN_INSTALLER = 'custom';

function fragmentOf(db: Db, declared: DeclaredCluster, inventory: Inventory): Fragment {
  const others = db.get(fragments).filter(({ path, name, installer }) => {
    const owners = installer === undefined ? [] : declaredClustersOf(db, path);
    return (owners.find((owner) => owner.name === name) ?? owners[0]) === declared;
  });
  // An installer that reads these hosts too knows more of them, such as the address that they advertise.
  const described = new Map(others.flatMap(({ nodes = [] }) => nodes).map((node) => [node.name, node]));
  const selections = ROLES.flatMap((role) => {
    const pattern = declared.roles?.get(role);
    const hosts = pattern && selectHosts(inventory, pattern);
    return hosts ? [{ role, pattern, hosts: new Set(hosts) }] : [];
  });
  const nodes = new Map(
    selections
      .flatMap(({ hosts }) => [...hosts])
      .map((host): [typeof host, ClusterNode] => [
        host,
        {
          ...(described.get(host.name) ?? { name: host.name, at: host.at, ...connectionOf(inventory, host) }),
          roles: selections.filter(({ hosts }) => hosts.has(host)).map(({ role }) => role),
        },
      ]),
  );
  const roles = selections.map(({ role, pattern, hosts }): [Role, FragmentRole] => {
    const group = inventory.groups.get(pattern.value);
    const members = [...hosts].flatMap((host) => {
      const node = nodes.get(host);
      return node ? [{ node, at: group?.hosts.get(host) ?? host.at }] : [];
    });
    return [role, { name: pattern.value, at: group?.at ?? pattern, complete: inventory.hostsKnown, members }];
  });

  const { name, path, at, files } = inventory;
  const installer = others.find(({ machinesOnly }) => !machinesOnly)?.installer ?? declared.installer?.name;
  const release = installer === undefined ? undefined : statedRelease(db, installer, path);
  const isKubernetes = release && others.length === 0 && declared.installer?.isNumberedAsKubernetes;
  return {
    name,
    path,
    at,
    files,
    installer: installer ?? OWN_INSTALLER,
    release,
    kubernetesVersion: isKubernetes ? written('installer', release.version, release.at ?? declared.at) : undefined,
    nodes: [...nodes.values()],
    roles: Object.fromEntries(roles),
    decidesRoles: true,
  };
}

/** The clusters whose roles the configuration gives, since the owner's own playbooks install them. */
export function declaredRoleFragments(db: Db): Fragment[] {
  return db.get(declaredClusters).flatMap((declared) => {
    const inventory = declared.roles && db.get(effectiveInventories).find(({ name }) => name === declared.name);
    return inventory ? [fragmentOf(db, declared, inventory)] : [];
  });
}
