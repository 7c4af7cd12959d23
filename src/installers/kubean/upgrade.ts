import { nextMinor, type Upgrader } from '../../cluster/upgrade.js';
import { attachedTo } from '../../cluster/attachment.js';
import { compareMinors, compareVersions, isFullVersion } from '../../core/version.js';
import {
  defaultKubernetes,
  KUBEAN,
  kubesprayClusters,
  loadTables,
  stopsAlong,
  type Build,
  type Leg,
} from '../kubespray/index.js';

/** Whether the move skips no minor release of Kubespray, nor of the Kubernetes that it installs by default. */
function isOneStep(from: Build, to: Build | undefined): boolean {
  const isNext = (before = '', after = ''): boolean => compareMinors(after, nextMinor(before)) <= 0;
  return !!to && isNext(from.minor, to.minor) && isNext(defaultKubernetes(from), defaultKubernetes(to));
}

/** kubean has several releases for each of Kubespray, so each step takes the furthest that is safe. */
function legsAfter(start: Build | undefined, ahead: readonly Leg[]): Leg[] {
  const index = Math.max(start ? ahead.findLastIndex(({ build }) => isOneStep(start, build)) : 0, 0);
  const leg = ahead[index];
  return leg ? [leg, ...legsAfter(leg.build, ahead.slice(index + 1))] : [];
}

export const upgrader: Upgrader = {
  installer: 'kubean',
  coverage: KUBEAN,
  procedure:
    'Upgrade the kubean operator, then create a new ClusterOperation that runs upgrade-cluster.yml with that spray-job image. A finished operation does not run again.',
  route(from, to, cluster) {
    const known = [...loadTables().sprayJobs].map(([release, build]) => ({ release, build }));
    const isTarget = ({ release }: Leg): boolean =>
      isFullVersion(to, '', /^/) ? release === to : compareMinors(release, to) === 0;
    const target = known.findLast(isTarget) ?? { release: to, build: undefined };
    const between = known.filter(
      ({ release }) => compareVersions(release, from.release) > 0 && compareVersions(release, target.release) < 0,
    );
    const own = attachedTo(cluster, kubesprayClusters)[0]?.release;
    const start =
      known.find(({ release }) => release === from.release)?.build ?? (own?.isShown ? own.builds[0] : undefined);
    const legs = legsAfter(start, [...between, target]);
    return stopsAlong(from, start, legs, cluster).map((stop, index) => {
      const build = legs[index]?.build;
      const holds = build
        ? `Its job image holds Kubespray ${build.kind === 'tag' ? '' : `commit ${build.commit}, after `}${build.follows}.`
        : 'We do not know which Kubespray its job image holds.';
      return { ...stop, notes: [holds, ...(stop.notes ?? [])] };
    });
  },
};
