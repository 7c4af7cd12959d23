import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear } from '../../../core/settings.js';
import { valueAt } from '../../../core/value.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

export default defineRule({
  id: 'rke/bastion',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'A bastion host has both an address and a user.',
  example: {
    wrong: clusterWith('bastion_host:\n  address: gate.corp.example'),
    right: clusterWith('bastion_host:\n  address: gate.corp.example\n  user: jump'),
  },
  check({ root, violations }, report) {
    const bastion = valueAt(root, 'bastion_host');
    const [hasAddress, hasUser] = [!isUnsetAt(bastion, 'address'), !isUnsetAt(bastion, 'user')];
    if (hasAddress === hasUser || violations.some(({ path, suggestion }) => path[0] === 'bastion_host' && suggestion))
      return;
    report({
      at: keyNear(root, 'bastion_host', hasAddress ? 'address' : 'user'),
      message: `bastion_host has no ${hasAddress ? 'user' : 'address'}`,
      help: hasAddress
        ? 'It inherits none, so RKE logs in with an empty name and fails with "Failed to connect to the bastion host". Add the user.'
        : 'RKE then ignores the block and connects to the nodes directly. Add the address, or remove the block.',
    });
  },
});
