import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { compareMinors, compareVersions, parseVersion } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { clustersWithPlans } from '../upgrade-plans.js';
import { pinnedByAnsible, upgradePlan } from './example.js';

const planAt = (version: string): ExampleFiles => ({ ...pinnedByAnsible('v1.33.4'), ...upgradePlan(version) });

export default defineRule({
  id: 'fleet/version-pins',
  on: clustersWithPlans,
  severity: 'warning',
  summary: "A cluster's installer and its system-upgrade Plans pin the same version.",
  example: { wrong: planAt('v1.34.1'), right: planAt('v1.33.4') },
  check({ cluster, plans }, report) {
    const { kubernetesVersion: pin, installer } = cluster;
    const pinned = pin.known && !pin.isDefault ? parseVersion(pin.value) : undefined;
    if (!pin.known || !pinned) return;
    const compare = pinned.patch === undefined ? compareMinors : compareVersions;
    const differing = plans.filter(
      (plan) => plan.installer === installer && parseVersion(plan.version.value) && compare(plan.version.value, pinned),
    );
    const [first] = differing;
    if (!first) return;
    const isPlanAhead = compare(first.version.value, pinned) > 0;
    const places = differing.map(({ name, version }) => ({
      at: version,
      message: `the Plan ${quote(name)} pins it here`,
    }));
    // The older pin is the one that was forgotten.
    report({
      at: isPlanAhead ? pin : first.version,
      message: `${pin.name} is ${quote(pin.value)}, but the upgrade Plan ${quote(first.name)} pins ${quote(first.version.value)}`,
      help: isPlanAhead
        ? "The installer's next run would downgrade the nodes that the Plan has upgraded, and add new nodes at the older version. Pin the same version in both."
        : 'The Plan asks for an older version than the one that is installed, so its jobs would fail or downgrade the nodes. Pin the same version in both.',
      related: isPlanAhead ? places : [{ at: pin, message: `${pin.name} is set here` }, ...places.slice(1)],
      identity: `${pin.value} ${first.version.value}`,
    });
  },
});
