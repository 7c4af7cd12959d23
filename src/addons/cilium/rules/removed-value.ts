import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import type { Window } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { chartValue } from '../../../kubernetes/helm/settings.js';
import { CHART, valuesWith } from '../examples.js';
import { installs, releaseOf } from '../install.js';

type Removal = readonly [key: string, values: RegExp, rejected: Window, remedy: string];

const ANY = /^(?!false$)./;
const REMOVALS: readonly Removal[] = [
  [
    'kubeProxyReplacement',
    /^(?:strict|partial|disabled|probe)$/,
    { since: '1.16' },
    'Write true for "strict", and otherwise false.',
  ],
  ['tunnel', ANY, { since: '1.15' }, 'Use routingMode and tunnelProtocol.'],
  ['ipam.operator.clusterPoolIPv4PodCIDR', ANY, { since: '1.14' }, 'Use clusterPoolIPv4PodCIDRList.'],
  ['ipam.operator.clusterPoolIPv6PodCIDR', ANY, { since: '1.14' }, 'Use clusterPoolIPv6PodCIDRList.'],
  ['containerRuntime.integration', ANY, { since: '1.16' }, 'Remove it.'],
  ['remoteNodeIdentity', ANY, { since: '1.16' }, 'Remove it.'],
  ['enableCiliumEndpointSlice', ANY, { since: '1.18' }, 'Use ciliumEndpointSlice.enabled.'],
];

export default defineRule({
  id: 'cilium/removed-value',
  on: installs,
  severity: 'error',
  summary: "Cilium's values use nothing that its release has removed.",
  example: {
    given: CHART,
    wrong: valuesWith('kubeProxyReplacement: strict'),
    right: valuesWith('kubeProxyReplacement: true'),
  },
  check(install, report) {
    for (const [key, values, rejected, remedy] of REMOVALS) {
      const given = chartValue(install, key);
      if (!given.known || !values.test(given.value)) continue;
      // The chart looks at a pool only in its own mode.
      const mode = chartValue(install, 'ipam.mode', 'cluster-pool');
      if (key.startsWith('ipam.') && !(mode.known && mode.value === 'cluster-pool')) continue;
      const family = chartValue(install, 'ipv6.enabled', 'false');
      if (key.includes('IPv6') && !(family.known && family.value === 'true')) continue;
      reporterIn(
        releaseOf(install),
        report,
        rejected,
      )({
        at: given,
        message: `Cilium ${rejected.since ?? ''} removed ${values === ANY ? quote(key) : `${key}: ${given.value}`}`,
        help: `The chart refuses to install, or ignores it. ${remedy}`,
        identity: key,
      });
    }
  },
});
