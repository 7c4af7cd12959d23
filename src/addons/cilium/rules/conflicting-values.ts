import type { Known } from '../../../core/fact.js';
import type { Severity } from '../../../core/finding.js';
import { defineRule } from '../../../core/rule.js';
import type { HelmRelease } from '../../../kubernetes/helm/index.js';
import { chartValue } from '../../../kubernetes/helm/settings.js';
import { CHART, valuesWith } from '../examples.js';
import { installs, isOneOf, lacks, standsAlone } from '../install.js';

/** A key, the value that it must have, and its default. */
type Condition = readonly [key: string, value: string | RegExp, fallback?: string];

interface Conflict {
  /** The first is where it is reported. */
  readonly when: readonly Condition[];
  readonly without?: readonly string[];
  readonly severity: Severity;
  readonly message: string;
  readonly help: string;
}

const CONFLICTS: readonly Conflict[] = [
  {
    when: [
      ['routingMode', 'native'],
      ['ipv4.enabled', 'true', 'true'],
      ['enableIPv4Masquerade', 'true', 'true'],
      ['ipMasqAgent.enabled', 'false', 'false'],
      ['ipam.mode', /^(?:cluster-pool|kubernetes)$/, 'cluster-pool'],
    ],
    without: ['ipv4NativeRoutingCIDR', 'nativeRoutingCIDRFromClusterPool'],
    severity: 'error',
    message: 'Cilium has native routing and masquerading, but no ipv4NativeRoutingCIDR',
    help: 'The agent exits with "native routing cidr must be configured". Set it to the pod range.',
  },
  {
    when: [
      ['autoDirectNodeRoutes', 'true'],
      ['routingMode', 'tunnel', 'tunnel'],
    ],
    without: ['tunnel'],
    severity: 'warning',
    message: 'Cilium has autoDirectNodeRoutes in tunnel mode',
    help: 'The agent exits with "auto-direct-node-routes cannot be used with tunneling". Set routingMode to native, or remove it.',
  },
  {
    when: [
      ['hubble.ui.enabled', 'true'],
      ['hubble.ui.standalone.enabled', 'false', 'false'],
      ['hubble.relay.enabled', 'false', 'false'],
    ],
    severity: 'error',
    message: "Hubble's UI is on, but its relay is off",
    help: 'The chart refuses to install. Set hubble.relay.enabled to true.',
  },
  {
    when: [
      ['hubble.relay.enabled', 'true'],
      ['hubble.enabled', 'false'],
    ],
    severity: 'error',
    message: "Hubble's relay is on, but Hubble is off",
    help: 'The chart refuses to install. Turn both on, or both off.',
  },
  {
    when: [
      ['k8sServiceHost', /./],
      ['k8sServiceHostRef.name', /./],
      ['k8sServiceHostRef.key', /./],
    ],
    severity: 'error',
    message: 'Cilium has both k8sServiceHost and k8sServiceHostRef',
    help: 'The chart refuses to install. Keep one of them.',
  },
];

function met(install: HelmRelease, [key, wanted, fallback]: Condition): Known<string> | undefined {
  const fact = chartValue(install, key, fallback);
  if (typeof wanted === 'string') return isOneOf(fact, wanted);
  return fact.known && wanted.test(fact.value) ? fact : undefined;
}

export default defineRule({
  id: 'cilium/conflicting-values',
  on: installs,
  severity: 'error',
  summary: "Cilium's values work together.",
  example: {
    given: CHART,
    wrong: valuesWith('routingMode: native'),
    right: valuesWith('routingMode: native', 'ipv4NativeRoutingCIDR: 10.0.0.0/8'),
  },
  check(install, report) {
    for (const { when, without = [], severity, message, help } of standsAlone(install) ? CONFLICTS : []) {
      const facts = when.map((condition) => met(install, condition));
      const [at] = facts;
      if (!at || facts.includes(undefined) || !lacks(install, ...without)) continue;
      report({ at, severity: install.isBundled ? 'warning' : severity, message, help, identity: at.name });
    }
  },
});
