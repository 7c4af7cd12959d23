import { compareVersions } from '../../../../core/version.js';
import type { Build } from '../../release/tables.js';
import { withVariables } from '../example.js';
import { versionFor } from './component-versions.js';
import { defineAssertion } from './failure.js';
import { CILIUM } from './features.js';

const GATEWAY = `kube_network_plugin: cilium
kube_owner: root
gateway_api_enabled: true
cilium_gateway_api_enabled: true`;

export default defineAssertion({
  id: 'kubespray/cilium-gateway-api',
  summary: 'Cilium before 1.20 is not given the standard channel of Gateway API 1.5.',
  example: withVariables(GATEWAY, `${GATEWAY}\ngateway_api_version: 1.4.1`, '2.31.0'),
  *failures(cluster) {
    const { first, release } = cluster;
    const [served, installed] = [first.on('cilium_gateway_api_enabled'), first.on('gateway_api_enabled')];
    const channel = first.is('gateway_api_channel', 'standard');
    if (!served || !installed || !channel || !CILIUM(cluster)) return;
    // A later release may well install a later Cilium.
    if (release.facts.newer && !first.definition('cilium_version')) return;
    const compare = (build: Build, name: string, other: string): number => {
      const version = versionFor(build, first, name);
      return version === undefined ? NaN : compareVersions(version, other);
    };
    yield {
      causes: [served, installed, channel],
      fails: (build) =>
        compare(build, 'cilium_version', '1.20') < 0 && compare(build, 'gateway_api_version', '1.5') >= 0,
      isDoubtful: !release.does('checks-cilium-gateway'),
      message: 'Cilium before 1.20 cannot serve the standard channel of Gateway API 1.5 or later',
      help: 'cilium-operator goes into CrashLoopBackOff, as TLSRoute v1alpha2 is no longer served. Set gateway_api_version: 1.4.1, or gateway_api_channel: experimental.',
    };
  },
});
