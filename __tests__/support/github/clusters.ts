/** An RKE file whose nodes take four lines each, from line 2. The first does everything; `roles` has one for each further node. */
export function rke(...roles: string[]): string {
  const nodes = ['controlplane, etcd, worker', ...roles].map(
    (role, index) =>
      `  - address: 10.0.${Math.floor(index / 200)}.${(index % 200) + 11}\n    hostname_override: node${index}\n    user: deploy\n    role: [${role}]\n`,
  );
  return `nodes:\n${nodes.join('')}`;
}

/** The line of a further node's roles, counting those nodes from 1. */
export const roleLine = (node: number): number => 5 + 4 * node;

/** A misspelt role: an error, with a fix that guesses. */
export const TYPO = 'wroker';

export const typos = (amount: number): string[] => Array<string>(amount).fill(TYPO);
export const workers = (amount: number): string[] => Array<string>(amount).fill('worker');

/** A cluster in each of `amount` folders. */
export function fleet(amount: number, content: string): Record<string, string> {
  return Object.fromEntries(Array.from({ length: amount }, (_, index) => [`site${index}/cluster.yml`, content]));
}
