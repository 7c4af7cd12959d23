import { defineRule } from '../../../finding/rule.js';
import { withSymptom, type Violation } from '../../../formats/schema/index.js';
import { k0sConfigs } from '../config.js';
import { settingsWith } from '../example.js';

export default defineRule({
  id: 'k0s/invalid-value',
  on: k0sConfigs,
  severity: 'error',
  summary: 'The settings that k0sctl and k0s demand are there, and each keeps to its values and bounds.',
  example: {
    wrong: settingsWith('network:', '  provider: cilium'),
    right: settingsWith('network:', '  provider: custom'),
  },
  check({ clusterViolations, settingViolations, cluster }, report) {
    const isOwn = ({ kind }: Violation): boolean => kind !== 'unknown-key' && kind !== 'type';
    for (const violation of clusterViolations.filter(isOwn))
      report(withSymptom(violation, 'k0sctl refuses the file before it connects to a host.'));
    const refuses = cluster
      ? 'k0sctl stops with "spec.k0s.config fails validation".'
      : 'k0s refuses to start ("invalid node config").';
    for (const violation of settingViolations.filter(isOwn)) {
      const advice =
        violation.path.at(-1) === 'provider' ? ' For any other plugin, write "custom" and install it yourself.' : '';
      report(withSymptom(violation, refuses + advice));
    }
  },
});
