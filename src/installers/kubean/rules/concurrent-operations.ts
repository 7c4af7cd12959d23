import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { operationText, playbook, soundCluster } from '../examples.js';
import { operations } from '../linking.js';

const INSTALL = operationText(playbook('cluster.yml'));
const RENEW = operationText(playbook('renew-certs.yml'), { name: 'edge-renew' });

export default defineRule({
  id: 'kubean/concurrent-operations',
  on: operations,
  severity: 'notice',
  summary: 'One file creates at most one operation for a cluster.',
  example: {
    given: soundCluster(),
    wrong: { 'operations.yml': `${INSTALL}---\n${RENEW}` },
    right: { 'install.yml': INSTALL, 'renew.yml': RENEW },
  },
  check({ resource, previous }, report) {
    if (previous)
      report({
        at: resource,
        message: `${quote(resource.name ?? 'This operation')} is created together with ${quote(previous.resource.name ?? 'another')}, for the same cluster`,
        help: "kubean's webhook denies a new operation while another for that cluster is unfinished. Apply them one after the other, or make the second a postHook of the first.",
        related: [{ at: previous.resource, message: 'The earlier operation is here' }],
      });
  },
});
