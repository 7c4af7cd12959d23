import { replaceWithin } from '../../../core/fix.js';
import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { officePool, resourceWith } from '../examples.js';
import { GROUP, sites } from '../resources.js';

/** The API versions in which each kind has ever been served, the current one first. */
const VERSIONS = new Map([
  ['IPAddressPool', ['v1beta1']],
  ['L2Advertisement', ['v1beta1']],
  ['BGPAdvertisement', ['v1beta1']],
  ['BGPPeer', ['v1beta2', 'v1beta1', 'v1alpha1']],
  ['BFDProfile', ['v1beta1', 'v1alpha1']],
  ['Community', ['v1beta1']],
  ['AddressPool', ['v1beta1', 'v1alpha1']],
]);
const HELP = 'kubectl stops with "no matches for kind" and "ensure CRDs are installed first".';

export default defineRule({
  id: 'metallb/unknown-kind',
  on: sites,
  severity: 'error',
  summary: 'A MetalLB resource has a kind and an API version that MetalLB serves.',
  example: {
    given: officePool(),
    wrong: { 'l2.yaml': resourceWith('L2Advertisment', 'office', []) },
    right: { 'l2.yaml': resourceWith('L2Advertisement', 'office', []) },
  },
  check({ resources, release }, report) {
    for (const { root, kind, apiVersion } of resources) {
      const versions = VERSIONS.get(kind);
      const at = stringAt(root, versions ? 'apiVersion' : 'kind');
      const meant = versions ? `${GROUP}${versions[0] ?? ''}` : didYouMean(kind, VERSIONS.keys());
      if (!at || meant === undefined || versions?.includes(apiVersion.slice(GROUP.length))) continue;
      reporterIn(
        release(),
        report,
      )({
        at,
        // A later release may add a version, but not one of the past.
        severity: versions && !/alpha|beta1$/.test(apiVersion) ? 'warning' : 'error',
        message: `MetalLB has no kind ${quote(kind)}${versions ? ` in ${quote(apiVersion)}` : ''}; did you mean ${quote(meant)}?`,
        help: HELP,
        fix: replaceWithin(at, at.value, meant, 'unsafe'),
      });
    }
  },
});
