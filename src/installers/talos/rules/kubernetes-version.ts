import { defineRule } from '../../../core/rule.js';
import { compareMinors, parseVersion } from '../../../core/version.js';
import { kubernetesVersionOf } from '../components.js';
import { edited, talconfigWith } from '../example.js';
import { machines } from '../projects.js';
import { talosRelease } from '../releases.js';

export default defineRule({
  id: 'talos/kubernetes-version',
  on: machines,
  severity: 'error',
  summary: 'The Talos release supports the Kubernetes version.',
  example: { wrong: edited(talconfigWith(), 'v1.34.2', 'v1.36.0'), right: talconfigWith() },
  check(machine, report) {
    const { release } = machine;
    const version = kubernetesVersionOf(machine);
    const known = release && talosRelease(release.version);
    if (!version || !known || !parseVersion(version.value)) return;
    const { oldest, newest } = known.kubernetes;
    const isTooNew = compareMinors(version.value, newest) > 0;
    if (!isTooNew && compareMinors(version.value, oldest) >= 0) return;
    const isDoubtful = isTooNew && release.mayBeStale === true;
    report({
      at: version,
      severity: isDoubtful ? 'warning' : 'error',
      message: `Talos ${known.talos} supports Kubernetes ${oldest} to ${newest}, and not ${version.value}`,
      help: `The node refuses the configuration ("is too ${isTooNew ? 'new' : 'old'} to be used with Talos"). Upgrade ${isTooNew ? 'Talos' : 'Kubernetes'} first.${isDoubtful ? ' If the nodes run a newer Talos already, bring the files up to date.' : ''}`,
      related: release.at && [{ at: release.at, message: 'the Talos release' }],
      identity: `${known.talos} ${isTooNew ? 'new' : 'old'}`,
    });
  },
});
