import { defineRule } from '../../../core/rule.js';
import { compareMinors, compareVersions, parseVersion } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { areSiblings, severalEnvironments } from '../environments.js';
import { PRODUCTION, withoutStage } from '../stage.js';
import { running } from './example.js';

/** A version without a patch number may be any patch. */
function isAhead(left: string, right: string): boolean {
  const versions = [parseVersion(left), parseVersion(right)];
  if (versions.includes(undefined)) return false;
  return (versions.every((each) => each?.patch !== undefined) ? compareVersions : compareMinors)(left, right) > 0;
}

export default defineRule({
  id: 'fleet/production-ahead',
  on: severalEnvironments,
  severity: 'notice',
  summary: 'Production runs no newer Kubernetes than every environment before it.',
  example: {
    wrong: { ...running('prod', '10.1.0.11', '1.32.6'), ...running('staging', '10.2.0.11', '1.31.10') },
    right: { ...running('prod', '10.1.0.11', '1.32.6'), ...running('staging', '10.2.0.11', '1.32.6') },
  },
  check(all, report) {
    for (const production of all.filter(({ stage }) => stage === PRODUCTION)) {
      const { name, kubernetesVersion: version } = production.cluster;
      if (!version.known) continue;
      const earlier = all.filter((each) => (each.stage ?? PRODUCTION) < PRODUCTION && areSiblings(each, production));
      const namesakes = earlier.filter(({ cluster }) => withoutStage(cluster.name) === withoutStage(name));
      const before = (namesakes.length > 0 ? namesakes : earlier).sort((a, b) => (b.stage ?? 0) - (a.stage ?? 0));
      const isBehind = before.every(
        ({ cluster: { kubernetesVersion: other } }) => other.known && isAhead(version.value, other.value),
      );
      const last = before[0]?.cluster;
      if (!isBehind || !last?.kubernetesVersion.known) continue;
      report({
        at: version,
        message: `${quote(name)} runs Kubernetes ${version.value}, ahead of ${last.kubernetesVersion.value} in ${quote(last.name)}`,
        help: 'Production would be the first to run this version. Upgrade an earlier environment first.',
        related: [{ at: last.kubernetesVersion, message: `the version of ${quote(last.name)}` }],
        identity: `${name} ${version.value}`,
      });
    }
  },
});
