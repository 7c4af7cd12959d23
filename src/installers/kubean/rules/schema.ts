import { resources } from '../resources.js';
import { schemaRules, UNKNOWN_FIELD } from '../../../formats/schema/rules.js';
import { operationWith, playbook, soundCluster } from '../examples.js';

/** A typo in one of these leaves the resource without something that it must have. */
const REQUIRED = /^(spec|hostsConfRef|varsConfRef|name|namespace|cluster|image|actionType|action)$/;
const SYMPTOMS = new Map([
  ['actionType', 'The resource is accepted, and the operation then fails with "unknown action type".'],
  ['cluster', "kubean's webhook or the API server refuses the resource."],
]);

export default schemaRules({
  area: 'kubean',
  tool: 'kubean',
  on: resources,
  violationsOf: ({ violations }) => violations,
  rules: {
    'unknown-field': {
      example: {
        given: soundCluster(),
        wrong: operationWith(playbook('scale.yml', 'extraArg: --limit=node2')),
        right: operationWith(playbook('scale.yml', 'extraArgs: --limit=node2')),
      },
      explain: ({ suggestion = '' }) => ({
        symptom: UNKNOWN_FIELD,
        severity: REQUIRED.test(suggestion) ? 'error' : 'warning',
      }),
    },
    'invalid-field': {
      example: {
        given: soundCluster(),
        wrong: operationWith(['actionType: Playbook', 'action: cluster.yml']),
        right: operationWith(playbook('cluster.yml')),
      },
      explain: ({ kind, path }, { release }) => ({
        symptom:
          (kind === 'missing-key' ? undefined : SYMPTOMS.get(path.at(-1) ?? '')) ??
          'The API server refuses the resource.',
        // A later release may add a choice, or stop asking for a field.
        release: kind === 'enum' || kind === 'missing-key' ? release : undefined,
      }),
    },
  },
});
