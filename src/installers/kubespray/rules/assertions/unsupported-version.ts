import type { KubesprayCluster } from '../../model.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { givenVersions, type GivenVersion } from './given-versions.js';
import { lackOfSupport } from './version-support.js';

/** kubespray/version-prefix leaves a version that must change anyway to this rule. */
function spellingFor({ release }: KubesprayCluster, { fact: { name, value } }: GivenVersion): string {
  const hasPrefix = value.startsWith('v');
  const isMisspelt = release.every((build) => build.valuesOf('spellings', name)[0] === (hasPrefix ? 'bare' : 'v'));
  return isMisspelt && /^v?\d/.test(value) ? `, and ${hasPrefix ? 'takes no' : 'needs a'} leading v` : '';
}

export default defineAssertion({
  id: 'kubespray/unsupported-version',
  summary: 'Kubernetes and its components are in versions that this release of Kubespray can install.',
  supersedes: ['ansible/retyped-value'],
  example: withVariables('kube_version: 1.35.1', 'kube_version: 1.34.3', '2.30.0'),
  *failures(cluster) {
    for (const given of givenVersions(cluster)) {
      const failure = lackOfSupport(cluster, given);
      if (failure) yield { ...failure, message: failure.message + spellingFor(cluster, given) };
    }
  },
});
