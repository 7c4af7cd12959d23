import { judgedBy } from '../../../core/closed-list.js';
import { defineRule } from '../../../core/rule.js';
import { withSymptom } from '../../../formats/schema/index.js';
import { operationWith, playbook, soundCluster } from '../examples.js';
import { resources } from '../resources.js';

const SYMPTOMS = new Map([
  ['actionType', 'The resource is accepted, and the operation then fails with "unknown action type".'],
  ['cluster', "kubean's webhook or the API server refuses the resource."],
]);

export default defineRule({
  id: 'kubean/invalid-field',
  on: resources,
  severity: 'error',
  summary: 'A Cluster or a ClusterOperation has its required fields, each with a value that kubean accepts.',
  example: {
    given: soundCluster(),
    wrong: operationWith(['actionType: Playbook', 'action: cluster.yml']),
    right: operationWith(playbook('cluster.yml')),
  },
  check({ violations, release }, report) {
    for (const violation of violations.filter(({ kind }) => kind !== 'unknown-key')) {
      const special = violation.kind === 'missing-key' ? undefined : SYMPTOMS.get(violation.path.at(-1) ?? '');
      const symptom = special ?? 'The API server refuses the resource.';
      const diagnostic = withSymptom(violation, symptom);
      // A later release may add a choice, or stop asking for a field.
      report(
        violation.kind === 'enum' || violation.kind === 'missing-key' ? judgedBy(release, diagnostic) : diagnostic,
      );
    }
  },
});
