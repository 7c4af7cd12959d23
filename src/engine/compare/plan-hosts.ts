import { connectionOf } from '../../ansible/index.js';
import type { Inventory } from '../../ansible/inventory.js';
import { isInstalled, type Cluster } from '../../cluster/cluster.js';
import { compareText } from '../../core/collections.js';
import type { Fact } from '../../core/fact.js';
import type { Change } from '../../core/subject.js';
import { shownName } from '../masking/names.js';
import type { AddedHost, PlanEntry } from '../report.js';

interface Side {
  readonly cluster: Cluster;
  readonly inventory: Inventory | undefined;
}

interface Machine {
  readonly address: string | undefined;
  readonly roles: readonly string[];
}

const valueOf = (fact: Fact<string> | undefined): string | undefined => (fact?.known ? fact.value : undefined);

function groupsOf({ inventory }: Side, name: string): string[] {
  const host = inventory?.hosts.get(name);
  const groups = host && inventory ? inventory.groupsOf(host).map((group) => group.name) : [];
  return groups.filter((group) => group !== 'all' && group !== 'ungrouped');
}

/** Each machine with its address and its roles or, where no installer gives it any, its groups. */
function machinesOf(side: Side): Map<string, Machine> {
  const { cluster, inventory } = side;
  const others = inventory?.hostsKnown ? [...inventory.hosts.keys()] : [];
  return new Map([
    ...others.map((name): [string, Machine] => [name, { address: undefined, roles: [] }]),
    ...cluster.nodes.map(({ name, address, roles }): [string, Machine] => [
      name,
      {
        address: valueOf(address),
        roles: (isInstalled(cluster) ? [...new Set(roles)] : groupsOf(side, name)).sort(compareText),
      },
    ]),
  ]);
}

function addedHost({ inventory }: Side, name: string, machine: Machine): AddedHost {
  const host = inventory?.hosts.get(name);
  const address = machine.address ?? (host && inventory && valueOf(connectionOf(inventory, host).address));
  return {
    host: shownName(name),
    roles: machine.roles.map(shownName),
    ...(address !== undefined && address !== name && { address: shownName(address) }),
  };
}

/** What happens to the machines. A side is absent where the whole cluster comes or goes. */
export function hostChanges({ before: old, after: current }: Partial<Change<Side>>): PlanEntry['hosts'] {
  const none = new Map<string, Machine>();
  const [olds, news] = [old ? machinesOf(old) : none, current ? machinesOf(current) : none];
  const kept = [...news].flatMap(([host, after]) => {
    const before = olds.get(host);
    return before ? [{ host: shownName(host), before, after }] : [];
  });
  const added = [...news].flatMap(([host, machine]) =>
    current && !olds.has(host) ? addedHost(current, host, machine) : [],
  );
  return {
    added: added.map(({ host }) => host),
    ...(added.length > 0 && { addedAs: added }),
    removed: [...olds.keys()].filter((host) => !news.has(host)).map(shownName),
    readdressed: kept.flatMap(({ host, before: { address: before }, after: { address: after } }) =>
      before && after && before !== after ? [{ host, before: shownName(before), after: shownName(after) }] : [],
    ),
    moved: kept.flatMap(({ host, before: { roles: before }, after: { roles: after } }) =>
      before.join() === after.join() ? [] : [{ host, before, after }],
    ),
  };
}
