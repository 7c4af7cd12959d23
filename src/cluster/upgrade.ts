import type { Coverage } from '../core/release.js';
import { compareMinors, parseVersion } from '../core/version.js';
import { defineCollection } from '../workspace/query.js';
import type { Cluster } from './cluster.js';

/** What a cluster runs. Versions have no leading `v`; one without a patch number stands for the newest patch release. */
export interface Versions {
  readonly release: string;
  readonly kubernetes: string | undefined;
}

/** One upgrade of the running cluster. */
export interface Stop extends Versions {
  readonly notes?: readonly string[];
  /** What the Kubernetes version must start with, where the release decides that. */
  readonly kubernetesPrefix?: 'v' | '';
  /** What to do, where the release's pin is not a number to edit. */
  readonly repin?: string;
}

/** How one installer gets from a release to a later one. */
export interface Upgrader {
  readonly installer: string;
  readonly coverage: Coverage;
  /** Only if its releases have the numbers of the Kubernetes that they install: what follows those numbers. */
  readonly kubernetesSuffix?: string;
  /** How to carry out a step, once its edits are made. */
  readonly procedure: string;
  route(from: Versions, to: string, cluster: Cluster): Stop[];
}

export const upgraders = defineCollection<Upgrader>('upgraders');

export function nextMinor(version: string): string {
  const { major = 0, minor = 0 } = parseVersion(version) ?? {};
  return `${major}.${minor + 1}`;
}

/** Each minor release between the two, and then `to`. Both have the same major number. */
export function minorsUpTo(from: string, to: string): string[] {
  const next = nextMinor(from);
  return compareMinors(next, to) < 0 ? [next, ...minorsUpTo(next, to)] : [to];
}

/** The route of an installer that is numbered as Kubernetes, which skips no minor release. */
export function kubernetesRoute({ release }: Versions, to: string): Stop[] {
  return minorsUpTo(release, to).map((version) => ({ release: version, kubernetes: version }));
}
