import { defineRule } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { quote } from '../../../core/wording.js';
import { withSymptom } from '../../../formats/schema/index.js';
import { clusterWith, nodeWritten } from '../example.js';
import { rkeConfigs } from '../files.js';

const SYMPTOMS = new Map([
  ['address', 'RKE stops with "Address for host is not provided".'],
  ['user', 'RKE stops with "User for host is not provided": no node inherits a user.'],
  ['role', 'RKE stops with "Role for host is not provided".'],
  ['endpoint', `RKE stops with "etcd s3 backup backend endpoint can't be empty". For AWS it is s3.amazonaws.com.`],
  ['bucket_name', `RKE stops with "etcd s3 backup backend bucketName can't be empty".`],
  ['kind', 'RKE decodes this block as a Kubernetes object, and stops when it cannot.'],
]);

export default defineRule({
  id: 'rke/missing-setting',
  on: rkeConfigs,
  severity: 'error',
  summary: 'Nodes, backups and embedded objects have the settings that RKE requires.',
  example: {
    wrong: nodeWritten('address: 10.0.0.11\nrole: [controlplane, etcd, worker]'),
    right: clusterWith(''),
  },
  check({ violations }, report) {
    for (const violation of violations.filter(({ kind }) => kind === 'missing-key' || kind === 'range')) {
      const { path, value, kind } = violation;
      const key = path.at(-1) ?? '';
      const address = path[0] === 'nodes' && kind === 'missing-key' ? textAt(value, 'address') : undefined;
      const message = address ? `The node ${quote(address.value)} has no ${quote(key)}` : violation.message;
      report({
        ...withSymptom(violation, SYMPTOMS.get(key) ?? 'The add-on that RKE builds from this is not valid.'),
        message,
      });
    }
  },
});
