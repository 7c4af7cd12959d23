import { defineRule } from '../../../core/rule.js';
import { withSymptom } from '../../../formats/schema/index.js';
import { operationWith, playbook, soundCluster } from '../examples.js';
import { resources } from '../resources.js';

/** A slip in one of these leaves the resource without something that it must have. */
const REQUIRED = /^(spec|hostsConfRef|varsConfRef|name|namespace|cluster|image|actionType|action)$/;
const SYMPTOM =
  'kubectl refuses it with "strict decoding error: unknown field"; other tools drop the field without a word.';

export default defineRule({
  id: 'kubean/unknown-field',
  on: resources,
  severity: 'warning',
  summary: 'A Cluster or a ClusterOperation holds only fields that kubean knows.',
  example: {
    given: soundCluster(),
    wrong: operationWith(playbook('scale.yml', 'extraArg: --limit=node2')),
    right: operationWith(playbook('scale.yml', 'extraArgs: --limit=node2')),
  },
  check({ violations }, report) {
    for (const violation of violations.filter(({ kind }) => kind === 'unknown-key'))
      report({
        ...withSymptom(violation, SYMPTOM),
        severity: REQUIRED.test(violation.suggestion ?? '') ? 'error' : 'warning',
      });
  },
});
