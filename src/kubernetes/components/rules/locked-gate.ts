import { UNKNOWN } from '../../../core/fact.js';
import { defineRule } from '../../../core/rule.js';
import { splitAtCommas } from '../../../core/settings.js';
import { compareMinors, parseVersion } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';
import { removalOfGate, usualName } from '../known-flags.js';

/** A gate whose feature is stable is kept, locked to true, for at least this many releases. */
const LOCKED_RELEASES = 2;

export default defineRule({
  id: 'component/locked-gate',
  on: components,
  severity: 'warning',
  summary: 'No feature gate is turned off in the last releases before its removal, when it is usually locked.',
  example: {
    wrong: apiServerWith('extra_args:', '  feature-gates: MinDomainsInPodTopologySpread=false'),
    right: apiServerWith('extra_args:', '  feature-gates: MinDomainsInPodTopologySpread=true'),
  },
  check({ name: component, flags, kubernetesVersion: version }, report) {
    if (component === 'etcd' || !version.known || !parseVersion(version.value)) return;
    const items = flags
      .filter(({ name }) => usualName(name) === 'feature-gates')
      .flatMap(({ value }) => splitAtCommas(value ?? UNKNOWN));
    for (const item of items.filter((each) => each.known)) {
      const gate = /^\s*(\w+)\s*=\s*false\s*$/i.exec(item.value)?.[1] ?? '';
      const removal = removalOfGate(gate);
      const left = removal === undefined ? 0 : compareMinors(removal, version.value);
      if (removal === undefined || left <= 0 || left > LOCKED_RELEASES) continue;
      report({
        at: item,
        message: `The feature gate ${quote(gate)} is turned off, and Kubernetes ${removal} no longer has it`,
        help: 'If its feature has become stable, the component already exits with "feature is locked to true". Otherwise it exits after that upgrade. Remove the gate.',
        related: [{ at: version, message: 'the Kubernetes version' }],
        identity: gate,
      });
    }
  },
});
