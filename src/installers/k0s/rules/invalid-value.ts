import { EVERY_RELEASE } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { switchAt, textAt } from '../../../core/settings.js';
import type { Window } from '../../../core/version.js';
import { quote } from '../../../core/wording.js';
import { withSymptom, type Violation } from '../../../formats/schema/index.js';
import { reporterIn } from '../../../kubernetes/components/index.js';
import { settingsWith } from '../example.js';
import { k0sConfigs } from '../files.js';

/** The settings whose choices only some releases check. */
const CHECKED_IN = new Map<string, Window>([['spec.network.calico.mode', { since: '1.31' }]]);
/** The choices in the schema that earlier releases refuse. */
const LATER_CHOICES = [
  { path: ['network', 'kubeProxy', 'mode'], choice: 'nftables', since: '1.31' },
  { path: ['network', 'nodeLocalLoadBalancing', 'type'], choice: 'Traefik', since: '1.36' },
];

export default defineRule({
  id: 'k0s/invalid-value',
  on: k0sConfigs,
  severity: 'error',
  summary: 'The settings that k0sctl and k0s demand are there, and each keeps to its values and bounds.',
  example: {
    wrong: settingsWith('network:', '  provider: cilium'),
    right: settingsWith('network:', '  provider: custom'),
  },
  check({ clusterViolations, settingViolations, cluster, spec, release }, report) {
    const isRead = (path: readonly string[]): boolean =>
      !path.includes('kubeProxy') || switchAt(spec, 'network', 'kubeProxy', 'disabled') === false;
    const isOwn = ({ kind }: Violation): boolean => kind !== 'unknown-key' && kind !== 'type';
    for (const violation of clusterViolations.filter(isOwn))
      report(withSymptom(violation, 'k0sctl refuses the file before it connects to a host.'));
    const refuses = cluster
      ? 'k0sctl stops with "spec.k0s.config fails validation".'
      : 'k0s refuses to start ("invalid node config").';
    for (const violation of settingViolations.filter((each) => isOwn(each) && isRead(each.path))) {
      const advice =
        violation.path.at(-1) === 'provider' ? ' For any other plugin, write "custom" and install it yourself.' : '';
      const checking = CHECKED_IN.get(violation.path.join('.')) ?? EVERY_RELEASE;
      reporterIn(release, report, checking)(withSymptom(violation, refuses + advice));
    }
    for (const { path, choice, since } of LATER_CHOICES) {
      const at = textAt(spec, ...path);
      if (at?.value !== choice || !isRead(path)) continue;
      reporterIn(release, report, { until: since })({
        at,
        message: `${path.join('.')} can be ${quote(choice)} only from k0s ${since}`,
        help: `${refuses} Choose another value, or raise the version.`,
        identity: choice,
      });
    }
  },
});
