import { parseDuration } from '../../../../core/duration.js';
import { mapFact } from '../../../../core/fact.js';
import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { stated } from '../assertions/wording.js';
import { withVariables } from '../example.js';

const WHOLE = 'kubelet_shutdown_grace_period';
const CRITICAL = `${WHOLE}_critical_pods`;

export default defineRule({
  id: 'kubespray/shutdown-period',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'The shutdown grace period for critical pods fits within the total grace period.',
  example: withVariables(`${WHOLE}: 0s`, `${WHOLE}: 0s\n${CRITICAL}: 0s`, '2.30.0'),
  check({ nodes }, report) {
    for (const settings of nodes) {
      const [whole, critical] = [settings.text(WHOLE), settings.text(CRITICAL)];
      const [available, wanted] = [mapFact(whole, parseDuration), mapFact(critical, parseDuration)];
      if (!whole.known || !critical.known || !available.known || !wanted.known) continue;
      if (wanted.value > available.value)
        report({
          at: whole.isDefault ? critical : whole,
          message: `${stated(whole)}, but ${stated(critical)}, which is longer`,
          help: 'The second period is the last part of the first. The kubelet refuses its configuration, and does not start.',
        });
    }
  },
});
