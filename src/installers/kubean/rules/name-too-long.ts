import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { operationWith, playbook, soundCluster } from '../examples.js';
import { operations } from '../linking.js';

/** A Job's name becomes a label, which holds 63 characters. */
const LONGEST = 63 - 'kubean--job'.length;

export default defineRule({
  id: 'kubean/name-too-long',
  on: operations,
  severity: 'error',
  summary: "An operation's name leaves room for the name of its job.",
  example: {
    given: soundCluster(),
    wrong: operationWith(playbook('upgrade-cluster.yml'), {
      name: 'edge-frankfurt-production-upgrade-to-kubernetes-1-33-4',
    }),
    right: operationWith(playbook('upgrade-cluster.yml'), { name: 'edge-upgrade-1-33-4' }),
  },
  check({ resource: { name = '', at } }, report) {
    if (name.length > LONGEST)
      report({
        at,
        message: `The name ${quote(name)} has ${name.length} characters, and an operation's may have ${LONGEST}`,
        help: 'The operator calls the job kubean-NAME-job, and the API server refuses it with "must be no more than 63 characters". Shorten the name.',
      });
  },
});
