import { defineRule } from '../../../core/rule.js';
import { isSecretName } from '../../../core/secrets.js';
import { stringAt } from '../../../core/value.js';
import { withSymptom } from '../../../formats/schema/index.js';
import { ofKinds } from '../argument-lists.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';
import { boundsReporter } from '../release.js';

/** kubeadm passes these on unread, and the component fails later. */
const PASSED_ON = ['effect', 'pathType', 'cgroupDriver', 'mode'];
/** A secret is often blanked out before the file is committed. */
const BLANKED = /^[A-Z_-]+$|xxx|XXX|\*|\.\.\.|redacted|change|replace/;

export default defineRule({
  id: 'kubeadm/invalid-value',
  on: kubeadmConfigs,
  severity: 'error',
  summary: 'A setting with a fixed set of values, or a fixed form, keeps to it.',
  example: {
    wrong: clusterWith('certificateValidityPeriod: 365d'),
    right: clusterWith('certificateValidityPeriod: 8760h'),
  },
  check(config, report) {
    for (const document of config.documents) {
      for (const violation of ofKinds(document, 'enum', 'pattern', 'range', 'missing-key')) {
        const isPassedOn = PASSED_ON.includes(violation.path.at(-1) ?? '');
        const isBlanked =
          isSecretName(violation.path.at(-1) ?? '') && BLANKED.test(stringAt(violation.value)?.value ?? '');
        const symptom = isPassedOn
          ? 'kubeadm lets it pass, and the component then fails to start.'
          : 'kubeadm refuses the file.';
        const tell = violation.kind === 'enum' || violation.kind === 'range' ? boundsReporter(config, report) : report;
        tell({ ...withSymptom(violation, symptom), severity: isPassedOn || isBlanked ? 'warning' : 'error' });
      }
    }
  },
});
