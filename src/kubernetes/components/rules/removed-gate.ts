import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { isKnown, mapFact, UNKNOWN } from '../../../core/fact.js';
import { splitAtCommas } from '../../../core/settings.js';
import { isInWindow, parseVersion } from '../../../core/version.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';
import { removalOfGate, usualName } from '../known-flags.js';

export default defineRule({
  id: 'component/removed-gate',
  on: components,
  severity: 'warning',
  summary: 'Feature gates still exist in the Kubernetes version of the cluster.',
  example: {
    wrong: apiServerWith('extra_args:', '  feature-gates: TTLAfterFinished=true,SidecarContainers=true'),
    right: apiServerWith('extra_args:', '  feature-gates: SidecarContainers=true'),
  },
  check({ name: component, flags, gates = [], kubernetesVersion: version }, report) {
    if (component === 'etcd' || !version.known || !parseVersion(version.value)) return;
    const inFlags = flags
      .filter(({ name }) => usualName(name) === 'feature-gates')
      .flatMap(({ value }) => splitAtCommas(value ?? UNKNOWN))
      .map((item) => mapFact(item, (text) => /^\s*(?:kube:)?(\w+)\s*=/.exec(text)?.[1]));
    for (const gate of [...gates, ...inFlags].filter(isKnown)) {
      const since = removalOfGate(gate.value);
      if (since === undefined || !isInWindow(version.value, { since })) continue;
      report({
        at: gate,
        message: `Kubernetes ${since} and later have no feature gate ${quote(gate.value)}`,
        help: 'The component exits with "unrecognized feature gate", and the installer times out waiting for it. Remove the gate.',
        related: [{ at: version, message: 'the Kubernetes version' }],
        identity: gate.value,
      });
    }
  },
});
