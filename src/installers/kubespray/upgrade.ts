import { attachedTo } from '../../cluster/attachment.js';
import type { Cluster } from '../../cluster/cluster.js';
import { minorsUpTo, nextMinor, type Stop, type Upgrader, type Versions } from '../../cluster/upgrade.js';
import { compareMinors, compareVersions, isFullVersion } from '../../core/version.js';
import { listOf } from '../../core/wording.js';
import { minorOf, withoutPrefix } from '../../workspace/version-text.js';
import { kubesprayClusters } from './add-cluster.js';
import type { KubesprayCluster } from './model.js';
import { bundledVersions } from './release/bundled.js';
import { KUBESPRAY } from './release/coverage.js';
import type { PinKind } from './release/release.js';
import { loadTables, type Build } from './release/tables.js';

/** A release to run, with the build of Kubespray that it holds if the tables have it. */
export interface Leg {
  readonly release: string;
  readonly build: Build | undefined;
}

const REPINS: Partial<Record<PinKind, string>> = {
  submodule: 'Move the Kubespray submodule to',
  copy: 'Replace the copy of Kubespray, keeping your own changes to it, with',
};

function textDefault(build: Build | undefined, name: string): string | undefined {
  const value = build?.defaultOf(name);
  return typeof value === 'string' ? withoutPrefix(value) : undefined;
}

export const defaultKubernetes = (build: Build | undefined): string | undefined => textDefault(build, 'kube_version');

/** The newest patch release of each minor release of Kubernetes that the build installs, oldest first. */
function kubernetesOf(build: Build): string[] {
  const least = textDefault(build, 'kube_version_min_required') ?? '';
  const all = build.valuesOf('checksums', 'kube_version').filter((version) => compareVersions(version, least) >= 0);
  return [...new Map(all.toSorted(compareVersions).map((version) => [minorOf(version), version])).values()];
}

/** The newest on offer that skips no minor release, and is no downgrade. */
function raised(current: string, offered: readonly string[], ceiling: string): string {
  const best = offered.findLast((version) => compareMinors(version, ceiling) <= 0);
  return best !== undefined && compareVersions(best, current) > 0 ? best : current;
}

function ansibleNote(before: Build | undefined, after: Build): string[] {
  const [old, needed] = [before, after].map((build) =>
    ['minimal', 'maximal'].map((bound) => textDefault(build, `${bound}_ansible_version`)).join(' and below '),
  );
  return old === needed ? [] : [`It needs ansible-core from ${needed ?? ''}.`];
}

function defaultsNote(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] {
  const changes = [...after].flatMap(([name, version]) => {
    const old = before.get(name);
    return old === version ? [] : `${name} ${old === undefined ? '' : `from ${old} `}to ${version}`;
  });
  return changes.length > 0 ? [`Defaults change: ${listOf(changes)}.`] : [];
}

function etcdNote(...sides: readonly ReadonlyMap<string, string>[]): string[] {
  const [had, has] = sides.map((versions) => compareMinors(versions.get('etcd_version') ?? '', '3.6') >= 0);
  return !had && has
    ? [
        'etcd 3.6 needs the running etcd to be 3.5.26 or later. If in doubt, first run this release with the Kubernetes version unchanged.',
      ]
    : [];
}

interface Position extends Versions, Leg {
  /** kube_version is set only for the upgrade, because the default is too far ahead. */
  readonly isHeldBack?: boolean;
}

/** A pinned Kubernetes rises by one minor release with each of Kubespray's, as the default mostly does. */
function advance(before: Position, { release, build }: Leg, isPinned: boolean): Position {
  if (!build) return { release, build, kubernetes: undefined };
  const offered = kubernetesOf(build);
  const [oldest = ''] = offered;
  const fallback = defaultKubernetes(build) ?? oldest;
  // Where the last version is unknown, the oldest on offer is the nearest to it.
  if (before.kubernetes === undefined) return { release, build, kubernetes: isPinned ? oldest : fallback };
  const isPatch = isPinned && compareMinors(release, before.release) === 0;
  const ceiling = isPatch ? before.kubernetes : nextMinor(before.kubernetes);
  if (!isPinned && compareMinors(fallback, ceiling) <= 0) return { release, build, kubernetes: fallback };
  const kubernetes = raised(before.kubernetes, offered, compareMinors(ceiling, oldest) < 0 ? oldest : ceiling);
  return { release, build, kubernetes, isHeldBack: !isPinned };
}

function kubernetesNotes(before: Position, { kubernetes, isHeldBack }: Position, prefix: string): string[] {
  if (kubernetes === undefined) return ['Raise Kubernetes by one minor release at most.'];
  if (before.kubernetes === undefined)
    return [
      `The Kubernetes version before this step is not known. It must be within one minor release of ${kubernetes}.`,
    ];
  const between = minorsUpTo(before.kubernetes, kubernetes).slice(0, -1);
  return [
    between.length > 0 && `First take Kubernetes through ${listOf(between)}, with a release that installs it.`,
    isHeldBack === true && `Set kube_version to ${prefix}${kubernetes}: the default would skip a minor release.`,
    before.isHeldBack === true && !isHeldBack && 'Remove kube_version again.',
  ].filter((note) => note !== false);
}

/** The Kubernetes version and the notes for each leg. `start` is the build that runs today. */
export function stopsAlong(from: Versions, start: Build | undefined, legs: readonly Leg[], owner: Cluster): Stop[] {
  const cluster: KubesprayCluster | undefined = attachedTo(owner, kubesprayClusters)[0];
  const isPinned = cluster?.first.definition('kube_version') !== undefined;
  const bundled = ({ build, kubernetes }: Position): ReadonlyMap<string, string> =>
    cluster && build ? bundledVersions(cluster, build, kubernetes) : new Map();
  const kubernetes = from.kubernetes ?? (isPinned ? undefined : defaultKubernetes(start));
  let last: Position = { ...from, build: start, kubernetes };

  return legs.map((leg, index): Stop => {
    const [before, after] = [last, advance(last, leg, isPinned)];
    last = after;
    const { release, build } = leg;
    if (!build) return { release, kubernetes: undefined, notes: kubernetesNotes(before, after, '') };
    const kubernetesPrefix = build.valuesOf('spellings', 'kube_version')[0] === 'v' ? 'v' : '';
    const notes = [
      ...kubernetesNotes(before, after, kubernetesPrefix),
      ...defaultsNote(bundled(before), bundled(after)),
      // An image brings its own Ansible.
      ...(owner.installer === 'kubespray' ? ansibleNote(before.build, build) : []),
      ...etcdNote(bundled(before), bundled(after)),
      ...(index === legs.length - 1 ? [`It can install Kubernetes ${listOf(kubernetesOf(build))}.`] : []),
    ];
    return { release, kubernetes: after.kubernetes, kubernetesPrefix, notes };
  });
}

/** The tag of that number, or else the newest of its minor release. */
function legOf(version: string): Leg {
  const line = loadTables().tags.filter(({ minor }) => minor === minorOf(version));
  const build = line.find(({ follows }) => follows === version) ?? line.at(-1);
  return { release: isFullVersion(version, '', /^/) ? version : (build?.follows ?? version), build };
}

export const upgrader: Upgrader = {
  installer: 'kubespray',
  coverage: KUBESPRAY,
  procedure: 'Run upgrade-cluster.yml with that release of Kubespray and its own Python requirements.',
  route(from, to, cluster) {
    const facts = attachedTo(cluster, kubesprayClusters)[0]?.release.facts;
    const start = (facts?.shown?.version === from.release ? facts.builds[0] : undefined) ?? legOf(from.release).build;
    const repin = facts?.source && REPINS[facts.source];
    return stopsAlong(from, start, minorsUpTo(from.release, to).map(legOf), cluster).map((stop) => {
      const isUnheardOf = ![undefined, stop.release].includes(legOf(stop.release).build?.follows);
      const doubt = isUnheardOf ? [`Our data has no release ${stop.release}, so check that it exists.`] : [];
      return { ...stop, notes: [...(stop.notes ?? []), ...doubt], repin: repin && `${repin} v${stop.release}` };
    });
  },
};
