import { replaceWithin } from '../../../../core/fix.js';
import { parseVersion } from '../../../../core/version.js';
import { quote } from '../../../../core/wording.js';
import { minorOf, withoutPrefix } from '../../../../workspace/version-text.js';
import type { KubesprayCluster } from '../../model.js';
import type { Build } from '../../release/tables.js';
import { withVariables } from '../example.js';
import { componentOf, hasOwnChecksums } from './component-versions.js';
import { defineAssertion, outweighs, type Failure } from './failure.js';
import { givenVersions, type GivenVersion } from './given-versions.js';
import { lackOfSupport } from './version-support.js';

const ASSERTION = `Kubespray stops at "Stop if some versions have a 'v' left at the start".`;
const COMPARISON = `Kubespray stops with "Version comparison failed: '<' not supported between instances of 'str' and 'int'".`;
const LOOK_UP = `The download fails with "'dict object' has no attribute".`;
const IMAGE = 'The version becomes an image tag that does not exist: "manifest unknown", or ImagePullBackOff.';

/** Whether the owner builds the image tag in a way of their own. */
function hasOwnTag(cluster: KubesprayCluster, name: string): boolean {
  const stem = name.replace(/version$/, '');
  return [...cluster.definitions.keys()].some(
    (other) => other.name.startsWith(stem) && other.name.endsWith('image_tag'),
  );
}

/** With no pin, Kubernetes' minor version shows which releases can be meant. */
function buildsMeant({ release }: KubesprayCluster, name: string, version: string): (build: Build) => boolean {
  const installs = (build: Build): boolean => build.lists('etcdMinors', minorOf(version));
  return name === 'kube_version' && !release.isShown && release.tables.builds.some(installs) ? installs : () => true;
}

function failureOf(cluster: KubesprayCluster, { fact, settings, isComputed }: GivenVersion): Failure {
  const { name, value: version } = fact;
  const { release } = cluster;
  const hasPrefix = version.startsWith('v');
  const component = componentOf(name);
  const isMeant = buildsMeant(cluster, name, version);
  const isRefused = (build: Build): boolean => hasPrefix && build.lists('refusedPrefix', name);
  const isCompared = name === 'kube_version' || (component?.minimum !== undefined && hasPrefix);
  const isLookedUp = (build: Build): boolean => build.valuesOf('checksums', name).length > 0;
  const isMisread = (build: Build): boolean =>
    build.valuesOf('spellings', name)[0] === (hasPrefix ? 'bare' : 'v') &&
    component?.when(cluster) === true &&
    (isCompared || !(isLookedUp(build) ? hasOwnChecksums(build, settings, name) : hasOwnTag(cluster, name)));

  const symptom = release.every(isRefused)
    ? ASSERTION
    : isCompared
      ? COMPARISON
      : release.every(isLookedUp)
        ? LOOK_UP
        : IMAGE;
  const corrected = hasPrefix ? withoutPrefix(version) : `v${version}`;
  // Without its v, a version of two numbers would be read as a number.
  const isFixable = !isComputed && /\.\d+\./.test(version);
  const reader = release.isShown ? release.name : 'every Kubespray that can be meant';
  return {
    causes: [fact],
    fails: (build) => !isMeant(build) || isRefused(build) || isMisread(build),
    isDoubtful: symptom === IMAGE,
    message: `${name} is ${quote(version)}, but ${reader} ${hasPrefix ? 'takes it without the' : 'needs a'} leading v`,
    identity: `${name} ${version}`,
    help: `${symptom} Write ${corrected}. Most versions have the v up to Kubespray 2.27, and none has from 2.28.`,
    fix: isFixable ? replaceWithin(fact, version, corrected, 'safe') : undefined,
  };
}

export default defineAssertion({
  id: 'kubespray/version-prefix',
  summary: 'A version has a leading v where this release of Kubespray expects one, and only there.',
  example: withVariables('kube_version: v1.33.7', 'kube_version: 1.33.7', '2.30.0'),
  failures: (cluster) =>
    givenVersions(cluster).flatMap((given) => {
      const failure = parseVersion(given.fact.value) !== undefined && failureOf(cluster, given);
      return failure && !outweighs(cluster, lackOfSupport(cluster, given), failure) ? failure : [];
    }),
});
