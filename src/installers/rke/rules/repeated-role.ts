import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { textsAt } from '../../../core/settings.js';
import { quote } from '../../../core/wording.js';
import { clusterWith, nodeWritten } from '../example.js';
import { rkeConfigs } from '../files.js';

export default defineRule({
  id: 'rke/repeated-role',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'A node lists each role once.',
  example: {
    wrong: nodeWritten('address: 10.0.0.11\nuser: rke\nrole: [controlplane, etcd, etcd]'),
    right: clusterWith(''),
  },
  check({ nodes }, report) {
    for (const node of nodes) {
      for (const [role, [, again]] of groupBy(textsAt(node, 'role'), ({ value }) => value)) {
        if (!again) continue;
        report({
          at: again,
          message: `The role ${quote(role)} is listed twice`,
          help: 'RKE counts the node twice in that role and sets it up twice. Remove one, or write the role that was meant.',
        });
      }
    }
  },
});
