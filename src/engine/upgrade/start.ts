import type { Environment } from '../../cluster/fleet/environments.js';
import type { Upgrader, Versions } from '../../cluster/upgrade.js';
import { irregularStep } from '../../cluster/versions.js';
import { UsageError } from '../../core/usage-error.js';
import { compareVersions, parseVersion } from '../../core/version.js';
import { quote } from '../../core/wording.js';
import { isHiddenIn } from '../../cluster/changes.js';
import type { Db } from '../../workspace/query.js';
import { shownName } from '../masking/names.js';
import { numbersOf, plannedVersions } from './pins.js';

/** More than any real route has; a larger number is a typo. */
const MOST_MINORS = 40;

/** What the cluster runs today. `given` is the release that the user states. */
export function startOf(db: Db, { name, cluster }: Environment, upgrader: Upgrader, given?: string): Versions {
  const title = quote(shownName(name));
  if (isHiddenIn(db, cluster))
    throw new UsageError(`A file of the cluster ${title} cannot be read. "cluster-preflight check" shows the fault.`);
  const { release, kubernetesVersion } = cluster;
  const kubernetes = (kubernetesVersion.known && numbersOf(kubernetesVersion.value)) || undefined;
  // A Plan upgrades the nodes after they are installed, so the newest of the pins is what runs.
  const pinned = [kubernetes ?? '', ...plannedVersions(db, cluster).map(({ value }) => value)].sort(compareVersions);
  const isKubernetes = upgrader.kubernetesSuffix !== undefined;
  const version = numbersOf(given ?? release?.version ?? (isKubernetes ? pinned.at(-1) : undefined) ?? '');
  if (version === '')
    throw new UsageError(
      `The files do not show which ${upgrader.coverage.tool} release the cluster ${title} runs. Give it with --from VERSION.`,
    );
  // A default follows the release that the files show, which the user has just overruled.
  const isStale = given !== undefined && kubernetesVersion.known && kubernetesVersion.isDefault;
  return { release: version, kubernetes: isKubernetes ? version : isStale ? undefined : kubernetes };
}

/** Whether there is anywhere to go. */
export function isAhead(to: string, { release }: Versions, { coverage: { tool } }: Upgrader): boolean {
  const [start, end] = [parseVersion(release), parseVersion(to)];
  if (!start || !end || start.major !== end.major || end.minor - start.minor > MOST_MINORS)
    throw new UsageError(`There is no route from ${tool} ${release} to ${to}. Check the version after --to.`);
  if (irregularStep(release, to)?.kind === 'down')
    throw new UsageError(`The cluster runs ${tool} ${release}, so ${to} is a downgrade, which cannot be planned.`);
  return compareVersions(to, release) > 0;
}
