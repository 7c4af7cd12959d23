import type { Inventory } from '../../ansible/index.js';
import { hostsWith, membersOfGroups, type Playbooks } from './playbooks.js';
import type { Product } from './product.js';

const PREFIX = '(k3s|rke2|k8s|kube|kubernetes)[-_]';
const SERVERS = new RegExp(`^((${PREFIX})?(masters?|control[-_]?planes?)|${PREFIX}servers?)([-_]?nodes)?$`);
const AGENTS = new RegExp(`^((${PREFIX})?(agents?|workers?)|${PREFIX}nodes?)([-_]?nodes)?$`);

function onlyGroup(inventory: Inventory, pattern: RegExp): string | undefined {
  const names = [...inventory.groups.keys()].filter((name) => pattern.test(name));
  return names.length === 1 ? names[0] : undefined;
}

/** Roles that the owner wrote: one group of servers, which are all given the product's version. */
export function ownRoles({ name, needsClusterInit }: Product): Playbooks {
  const versionVariable = `${name}_version`;
  return {
    members(inventory) {
      const agents = onlyGroup(inventory, AGENTS) ?? '';
      // "servers" may be any machines, unless there are "agents" too.
      const servers = onlyGroup(
        inventory,
        /^agents?$/.test(agents) ? new RegExp(`^servers?$|${SERVERS.source}`) : SERVERS,
      );
      if (servers === undefined) return undefined;
      const members = membersOfGroups(inventory, servers, agents);
      const versioned = hostsWith(inventory, members.servers, versionVariable);
      return versioned.length > 0 && versioned.length === members.servers.length ? members : undefined;
    },
    sources: ['cluster', 'service'].map((kind) => ({
      variable: `${name}_${kind}_cidr`,
      form: { option: `${kind}-cidr` },
      role: 'server',
    })),
    versionVariable,
    isPartial: true,
    // Which datastore a K3s role chooses is in its templates.
    runsEtcd: () => !needsClusterInit,
  };
}
