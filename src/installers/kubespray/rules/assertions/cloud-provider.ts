import { replaceWithin } from '../../../../core/fix.js';
import { didYouMean } from '../../../../core/suggest.js';
import { listOf, quote } from '../../../../core/wording.js';
import type { Known } from '../../../../core/fact.js';
import { isEmpty } from '../../../../core/value.js';
import type { KubesprayCluster } from '../../model.js';
import type { Build } from '../../release/tables.js';
import { asFlag, asText } from '../../settings.js';
import { withVariables } from '../example.js';
import { defineAssertion, type Failure } from './failure.js';
import { defined } from './written.js';

const IN_TREE = ['gce', 'aws', 'azure', 'openstack', 'vsphere', 'oci'];
const CONTROLLER = 'external_cloud_provider';

function isExternalOnly(build: Build): boolean {
  return build.does('needs-external-cloud');
}

function* ofController({ first, release }: KubesprayCluster, external: Known<string>): Generator<Failure> {
  const controller = first.text(CONTROLLER);
  const isMissing = first.lacks(CONTROLLER);
  if (!controller.known && !isMissing) return;
  const value = controller.known ? controller.value : '';
  const choices = release.builds.at(-1)?.valuesOf('choices', CONTROLLER) ?? [];
  const meant = didYouMean(value, choices);
  const cause = controller.known && !isMissing ? controller : undefined;
  yield {
    causes: cause ? [cause, external] : [external],
    fails: (build) => isExternalOnly(build) && !build.valuesOf('choices', CONTROLLER).includes(value),
    isSkippable: true,
    message: isMissing
      ? `cloud_provider is "external", but ${CONTROLLER} is not set`
      : `${CONTROLLER} is ${quote(value)}, which ${release.name} does not have`,
    help: `Kubespray stops at "Check ${CONTROLLER} value". Choose ${listOf(choices, 'or')}${choices.includes('manual') ? '; manual installs no controller' : ''}.`,
    fix: cause && meant !== undefined ? replaceWithin(cause, value, meant, 'unsafe') : undefined,
  };
}

export default defineAssertion({
  id: 'kubespray/cloud-provider',
  summary: 'cloud_provider and external_cloud_provider name a provider that this release of Kubespray has.',
  example: withVariables(
    'cloud_provider: openstack',
    'cloud_provider: external\nexternal_cloud_provider: openstack',
    '2.30.0',
  ),
  *failures(cluster) {
    const { first, release } = cluster;
    const [provider, key] = [first.written('cloud_provider'), defined(first, 'cloud_provider')];
    if (!provider || !key) return;
    const external = first.is('cloud_provider', 'external');
    if (external) {
      yield* ofController(cluster, external);
      return;
    }
    const value = asText(provider.value) ?? '';
    const isInTree = IN_TREE.includes(value);
    const isOff = asFlag(provider.value) === false;
    const choices = release.does('needs-external-cloud') ? ['external'] : [...IN_TREE, 'external'];
    yield {
      causes: [isEmpty(provider.value) ? key : provider],
      fails: (build) => (isExternalOnly(build) ? !isOff : !isInTree),
      isSkippable: true,
      message: isInTree
        ? `cloud_provider is ${quote(value)}, but Kubespray has no in-tree providers from 2.27`
        : `cloud_provider is ${isOff ? 'empty' : quote(value)}, but must be ${listOf(choices.map(quote), 'or', Infinity)}`,
      help: `Kubespray stops at "Check cloud_provider value". Remove the variable, or set it to external and name the controller in ${CONTROLLER}.`,
    };
  },
});
