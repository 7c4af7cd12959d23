import { groupBy } from '../../core/collections.js';
import type { Host, Inventory } from '../inventory.js';
import { detailsOf } from '../resolved.js';

/** Hosts whose variables differ only in the values of `ownNames`. What reads none of those holds for them all. */
export interface Cohort {
  readonly hosts: readonly Host[];
  readonly ownNames: readonly string[];
}

export const HOST_NAMES: readonly string[] = ['inventory_hostname', 'inventory_hostname_short'];

export function cohortsOf(inventory: Inventory, hosts: readonly Host[]): Cohort[] {
  const namesOf = (host: Host): string[] =>
    detailsOf(inventory)
      .ownDefinitions(host)
      .map(({ name }) => name);
  return [...groupBy(hosts, (host) => inventory.groupsOf(host)).values()]
    .flatMap((alike) => [
      ...groupBy(alike, (host) => [inventory.hasHiddenVariables(host), ...namesOf(host)].join()).values(),
    ])
    .map((members) => ({ hosts: members, ownNames: [...HOST_NAMES, ...namesOf(members[0])] }));
}
