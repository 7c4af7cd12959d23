import { defineRule } from '../../../core/rule.js';
import { repeatedKeysIn } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

const TAKES_LAST = '"kubeadm init" only warns that the key is "already set in map", and takes the last.';

export default defineRule({
  id: 'kubeadm/duplicate-key',
  on: kubeadmConfigs,
  severity: 'warning',
  summary: 'No mapping has the same key twice.',
  example: {
    wrong: clusterWith('networking:\n  podSubnet: 10.244.0.0/16\nnetworking:\n  dnsDomain: shop.internal'),
    right: clusterWith('networking:\n  podSubnet: 10.244.0.0/16\n  dnsDomain: shop.internal'),
  },
  check({ documents }, report) {
    for (const { root } of documents) {
      const repeats = repeatedKeysIn(root);
      const header = repeats.find(({ name, map }) => name === 'kind' && map === root);
      for (const { name, earlier, last } of header ? [header] : repeats)
        report({
          at: last.key,
          message: header ? 'Two documents run together here' : `${quote(name)} is written twice`,
          help: `${TAKES_LAST} ${header ? 'Put a line with "---" between them.' : 'Join the two, or remove one.'}`,
          related: [{ at: earlier.key, message: 'the earlier one' }],
        });
    }
  },
});
