import { connectionOf, type Host, type Inventory } from '../../ansible/index.js';
import { resolveVariable } from '../../ansible/templating/index.js';
import type { ClusterNode } from '../../cluster/cluster.js';
import type { Fragment } from '../../cluster/fragment.js';
import { UNKNOWN } from '../../core/fact.js';
import type { Value } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { describeCluster, identityOf, rolesOf } from './fragment.js';
import { K3S_ANSIBLE, k3sAnsibleInventories } from './k3s-playbooks.js';
import { configure, isSet, type NodeConfig, type NodeGroup, type NodeRole } from './node.js';
import { textOfVariable, type Members, type Playbooks } from './playbooks.js';
import type { Product } from './product.js';
import { releaseOf } from './releases.js';
import { combine, readSource } from './variables.js';

/** Reads each host's options, once for all hosts that have the very same values. */
function nodeReader(
  inventory: Inventory,
  playbooks: Playbooks,
  product: Product,
  db: Db,
): (host: Host, role: NodeRole) => NodeConfig {
  const numbers = new Map<Value | undefined, number>();
  const known = new Map<string, NodeConfig>();
  return (host, role) => {
    const sources = playbooks.sources.filter((source) => (source.role ?? role) === role);
    const values = sources.map(({ variable }) => {
      const value = resolveVariable(inventory, host, variable);
      // Text that needs a fact still shows the options around it.
      return value?.kind === 'unknown' ? inventory.variable(host, variable)?.value : value;
    });
    const hidden = inventory.hasHiddenVariables(host);
    const version = textOfVariable(inventory, host, playbooks.versionVariable) ?? UNKNOWN;
    const key = [
      role,
      version.known && version.value,
      hidden,
      ...values.map((value) => numbers.get(value) ?? numbers.set(value, numbers.size).get(value)),
    ].join();
    const seen = known.get(key);
    if (seen) return seen;
    const { options, complete } = combine(
      sources.flatMap((source, index) => (values[index] ? readSource(source, values[index], product, db) : [])),
    );
    // An encrypted file mostly holds the token, but an option that seems unset may be there too.
    const node = configure({
      product,
      productCertain: true,
      name: host.name,
      at: host.at,
      role,
      roleCertain: true,
      options,
      complete: complete && !hidden && !playbooks.isPartial,
      managed: true,
      version,
      release: releaseOf(product, version, inventory.path, db),
    });
    known.set(key, node);
    return node;
  };
}

export function readInventoryCluster(
  inventory: Inventory,
  playbooks: Playbooks,
  members: Members,
  product: Product,
  db: Db,
): { group: NodeGroup; fragment: Fragment } {
  const read = nodeReader(inventory, playbooks, product, db);
  const configs = new Map(members.servers.map((host) => [host, read(host, 'server')]));
  for (const host of members.agents) if (!configs.has(host)) configs.set(host, read(host, 'agent'));
  const [firstHost] = members.servers;
  const server = firstHost && configs.get(firstHost);
  const runsEtcd =
    server !== undefined &&
    firstHost !== undefined &&
    !isSet(server, 'datastore-endpoint') &&
    (playbooks.runsEtcd?.(inventory, firstHost, members.servers.length) ?? members.servers.length > 1);

  const nodes = [...configs].map(([host, config]): ClusterNode => {
    const connection = connectionOf(inventory, host);
    const { address, nodeName } = identityOf(config);
    return {
      name: host.name,
      at: host.at,
      roles: rolesOf(config, runsEtcd),
      ...connection,
      ...(address.known && { address }),
      nodeName,
    };
  });
  const at = inventory.groups.get(members.name)?.at ?? firstHost?.at ?? inventory.at;
  const servers = { name: members.name, at, complete: inventory.hostsKnown };
  const { name, path, files } = inventory;
  const group = { nodes: [...new Set(configs.values())], certain: true, externalDatastore: !runsEtcd };
  const fragment = {
    ...describeCluster(product, { nodes, server, servers, runsEtcd }),
    name,
    path,
    files,
    at: inventory.at,
  };
  if (playbooks === K3S_ANSIBLE) db.note(k3sAnsibleInventories, { inventory, members, server });
  return {
    group,
    fragment: playbooks.extend?.(fragment, inventory, members, db) ?? fragment,
  };
}
