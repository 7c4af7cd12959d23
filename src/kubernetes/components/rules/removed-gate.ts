import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { isKnown, mapFact, UNKNOWN } from '../../../core/fact.js';
import { splitAtCommas } from '../../../core/settings.js';
import { isInWindow, parseVersion } from '../../../core/version.js';
import { defineQuery } from '../../../workspace/query.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';
import { removalOfGate, usualName } from '../known-flags.js';

/** One gate is commonly given to every component, so its uses in a file go together. */
const removedGates = defineQuery('removed feature gates', (db) => {
  const uses = db.get(components).flatMap(({ name: component, flags, gates = [], kubernetesVersion: version }) => {
    if (component === 'etcd' || !version.known || !parseVersion(version.value)) return [];
    const inFlags = flags
      .filter(({ name }) => usualName(name) === 'feature-gates')
      .flatMap(({ value }) => splitAtCommas(value ?? UNKNOWN))
      .map((item) => mapFact(item, (text) => /^\s*(?:kube:)?(\w+)\s*=/.exec(text)?.[1]));
    return [...gates, ...inFlags].filter(isKnown).flatMap((gate) => {
      const since = removalOfGate(gate.value);
      return since !== undefined && isInWindow(version.value, { since }) ? [{ gate, since, version }] : [];
    });
  });
  uses.sort((left, right) => left.gate.at.start - right.gate.at.start);
  return [...groupBy(uses, ({ gate }) => `${gate.at.file.path} ${gate.value}`).values()];
});

export default defineRule({
  id: 'component/removed-gate',
  on: removedGates,
  severity: 'warning',
  summary: 'Feature gates still exist in the Kubernetes version of the cluster.',
  example: {
    wrong: apiServerWith('extra_args:', '  feature-gates: TTLAfterFinished=true,SidecarContainers=true'),
    right: apiServerWith('extra_args:', '  feature-gates: SidecarContainers=true'),
  },
  check([{ gate, since, version }, ...others], report) {
    const elsewhere = new Map(others.map((other) => [other.gate.at.start, other.gate]));
    elsewhere.delete(gate.at.start);
    report({
      at: gate,
      message: `Kubernetes ${since} and later have no feature gate ${quote(gate.value)}`,
      help: 'The component exits with "unrecognized feature gate", and the installer times out waiting for it. Remove the gate.',
      related: [
        { at: version, message: 'the Kubernetes version' },
        ...[...elsewhere.values()].map((at) => ({ at, message: 'and here' })),
      ],
      identity: gate.value,
    });
  },
});
