import type { Cluster, Role } from './cluster.js';

/** Whether the files show that no node has the role. */
export function lacks({ roles }: Cluster, role: Role): boolean {
  return roles[role].complete && roles[role].members.length === 0;
}

/** A cluster with no node in any role has one fault, not three. */
export function lacksEveryRole({ roles }: Cluster): boolean {
  return Object.values(roles).every(({ members }) => members.length === 0);
}
