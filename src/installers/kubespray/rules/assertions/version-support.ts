import { groupBy } from '../../../../core/collections.js';
import { compareVersions, isFullVersion } from '../../../../core/version.js';
import { listOf, quote } from '../../../../core/wording.js';
import { minorOf, withoutPrefix } from '../../../../workspace/version-text.js';
import type { KubesprayCluster } from '../../model.js';
import type { Build } from '../../release/tables.js';
import { componentOf, hasOwnChecksums } from './component-versions.js';
import { copyLists } from './edited-copy.js';
import type { Failure } from './failure.js';
import type { GivenVersion } from './given-versions.js';

const KUBERNETES = 'kube_version';
const LOOK_UP = `Kubespray stops with "'dict object' has no attribute", often in a task that seems unrelated.`;

/** The newest of each minor version, newest first. */
function offerOf(versions: readonly string[]): string {
  const lines = groupBy(versions.toSorted(compareVersions).reverse(), minorOf);
  return listOf([...lines.values()].map(([newest]) => newest));
}

function tooOld({ release }: KubesprayCluster, { fact, settings }: GivenVersion, version: string): Failure | undefined {
  const { name } = fact;
  const { minimum = '' } = componentOf(name) ?? {};
  const minimumOf = (build: Build): string =>
    withoutPrefix(String(JSON.parse(build.valuesOf('defaults', minimum)[0] ?? '0')));
  const fails = (build: Build): boolean => compareVersions(version, minimumOf(build)) < 0;
  const [lowest = ''] = release.builds.map(minimumOf).sort(compareVersions);
  if (!settings.leavesAlone(minimum) || !/^\d/.test(version) || !release.every(fails)) return undefined;
  const symptom = name === KUBERNETES ? 'only support newer version of Kubernetes' : `${name} is too low`;
  return {
    causes: [fact],
    fails,
    wasAccepted: true,
    isSkippable: name === KUBERNETES,
    message: `${name} is ${quote(fact.value)}, but ${release.name} needs ${lowest} or later`,
    identity: `${name} ${version}`,
    help: `Kubespray stops with ${quote(symptom)}. Raise the version, or stay with an earlier release until the cluster has been upgraded.`,
  };
}

function withoutChecksum(
  cluster: KubesprayCluster,
  { fact, settings }: GivenVersion,
  version: string,
): Failure | undefined {
  const { release } = cluster;
  const { name } = fact;
  const own = name === KUBERNETES ? release.facts.ownVersions?.map(withoutPrefix) : undefined;
  const versionsOf = (build: Build): readonly string[] => own ?? build.valuesOf('checksums', name);
  const fails = (build: Build): boolean =>
    versionsOf(build).length > 0 && !versionsOf(build).includes(version) && !hasOwnChecksums(build, settings, name);
  // With no pin, or a later one than the tables, any whole version may have a checksum by now.
  const isWhole = isFullVersion(version, '', /^/);
  const mayBeListed = isWhole && (!release.isShown || release.facts.newer === true);
  if (mayBeListed || !release.every(fails) || (!own && copyLists(cluster, version))) return undefined;

  const offered = release.builds
    .flatMap(versionsOf)
    .filter((each) => name !== KUBERNETES || release.builds.some((build) => build.lists('etcdMinors', minorOf(each))));
  const isLaterPatch = offered.some((each) => minorOf(each) === minorOf(version));
  const advice = release.isShown
    ? `The newest that it has are ${offerOf(offered)}.`
    : 'Write all three numbers of a release.';
  return {
    causes: [fact],
    fails,
    wasAccepted: name !== KUBERNETES,
    isSkippable: name === 'calico_version',
    isDoubtful: isWhole && !own && !release.isExact && (isLaterPatch || name !== KUBERNETES),
    message: `${name} is ${quote(fact.value)}, for which ${release.name} has no checksum`,
    identity: `${name} ${version}`,
    help: `${LOOK_UP} ${advice}`,
  };
}

function withoutCompanions(
  cluster: KubesprayCluster,
  { fact, settings }: GivenVersion,
  version: string,
): Failure | undefined {
  const { release } = cluster;
  const minor = minorOf(version);
  const hasChecksum = (build: Build): boolean => build.valuesOf('checksums', KUBERNETES).includes(version);
  const isGiven = !settings.leavesAlone('etcd_version') || !settings.leavesAlone('etcd_supported_versions');
  if (fact.name !== KUBERNETES || !release.isShown || isGiven || copyLists(cluster, minor)) return undefined;
  return {
    causes: [fact],
    fails: (build) => hasChecksum(build) && !build.lists('etcdMinors', minor),
    message: `${KUBERNETES} is ${quote(fact.value)}, but ${release.name} has no etcd or crictl version for Kubernetes ${minor}`,
    identity: `${KUBERNETES} ${version}`,
    help: `It has the checksums, but cannot install that version. ${LOOK_UP} Use the next release of Kubespray.`,
  };
}

/** Why the release cannot install a version, however that is spelled. */
export function lackOfSupport(cluster: KubesprayCluster, given: GivenVersion): Failure | undefined {
  if (!componentOf(given.fact.name)?.when(cluster)) return undefined;
  const version = withoutPrefix(given.fact.value);
  return (
    tooOld(cluster, given, version) ??
    withoutChecksum(cluster, given, version) ??
    withoutCompanions(cluster, given, version)
  );
}
