import { replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear, switchAt, textAt } from '../../../core/settings.js';
import { valueAt } from '../../../core/value.js';
import { sshTargets } from '../config.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const KEY = 'ssh_agent_auth';

export default defineRule({
  id: 'rke/ssh-agent-auth',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'The file asks either for the SSH agent, at the top level, or for key files.',
  example: {
    wrong: clusterWith('ssh_agent_auth: true\nssh_key_path: ~/.ssh/cluster'),
    right: clusterWith('ssh_key_path: ~/.ssh/cluster'),
  },
  check(config, report) {
    const { root } = config;
    const targets = sshTargets(config);
    const flag = valueAt(root, KEY);
    if (switchAt(root, KEY) === false) {
      for (const target of targets.filter((candidate) => switchAt(candidate, KEY)))
        report({
          at: keyNear(target, KEY),
          message: `${KEY} has no effect here: RKE overwrites it with the top-level value, which is false`,
          help: `RKE reads the key file instead, and fails on one with a passphrase. Set ${KEY} at the top level, or run it with --ssh-agent-auth.`,
        });
    }
    const withoutKey = targets.filter((target) => isUnsetAt(target, 'ssh_key'));
    if (!flag || !switchAt(root, KEY) || withoutKey.length === 0) return;
    const paths = [root, ...withoutKey].flatMap((holder) => textAt(holder, 'ssh_key_path') ?? []);
    if (paths.length === 0) return;
    report({
      at: flag,
      message: `${KEY} is true, so RKE opens no key file and ssh_key_path has no effect`,
      help: `Where no agent is reachable, as under sudo, every host fails with "ssh: no key found", and RKE ends with "Cluster must have at least one etcd plane host". Set ${KEY} to false to use the files, or remove the paths and load the key with ssh-add.`,
      related: paths.slice(0, 3).map((at) => ({ at, message: 'this file is never opened' })),
      fix: replace(flag, 'false', 'unsafe'),
    });
  },
});
