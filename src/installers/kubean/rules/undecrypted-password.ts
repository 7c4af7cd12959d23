import { detailsOf } from '../../../ansible/index.js';
import { defineRule } from '../../../core/rule.js';
import { entriesAt, valueAt, type Value } from '../../../core/value.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { hostsWith, soundCluster, variablesWith } from '../examples.js';
import { isOlder } from '../images.js';
import { kubeanClusters } from '../linking.js';
import type { KubeanCluster } from '../model.js';

const DECRYPTED = ['ansible_password', 'ansible_ssh_pass', 'ansible_become_password'];
const SINCE = '0.26.3';
const CIPHERTEXT = 'ansible_password: VAULT;c2FtcGxl';

function isEncrypted(value: Value): boolean {
  return (
    (value.kind === 'string' ? value.value : value.kind === 'unknown' ? value.text : '')?.startsWith('VAULT;') === true
  );
}

/** The job looks each host up by a dotted path, which a dot in the name breaks. */
function decryptedOffsets({ hosts }: KubeanCluster): Set<number | undefined> {
  const [root] = hosts ? parseYaml(hosts.at.file, 'ansible').documents : [];
  const reachable = [...entriesAt(root, 'all', 'hosts')].filter(([name]) => !name.includes('.'));
  return new Set(reachable.flatMap(([, { value }]) => DECRYPTED.map((name) => valueAt(value, name)?.start)));
}

export default defineRule({
  id: 'kubean/undecrypted-password',
  on: kubeanClusters,
  severity: 'warning',
  summary: 'A password that is encrypted for kubean is in a place where its job decrypts it.',
  example: {
    given: soundCluster(),
    wrong: variablesWith('container_manager: containerd', CIPHERTEXT),
    right: hostsWith(`ansible_host: 10.0.0.11, ${CIPHERTEXT}`),
  },
  check(cluster, report) {
    const { hosts, kubespray, tag } = cluster;
    const encrypted = [...detailsOf(kubespray.inventory).allDefinitions()].filter(({ value }) => isEncrypted(value));
    if (encrypted.length === 0) return;
    const decrypted = decryptedOffsets(cluster);
    for (const { name, at, value } of encrypted) {
      const isPlaced = value.file === hosts?.at.file && decrypted.has(value.start);
      if (isPlaced && !isOlder(tag, SINCE)) continue;
      report({
        at,
        message: `${name} is encrypted, but ${isPlaced ? `kubean decrypts passwords only from v${SINCE}` : 'kubean does not decrypt it here'}`,
        help: `Ansible uses the ciphertext as the password, and fails with "Invalid/incorrect password". The job decrypts only ${DECRYPTED.join(', ')}, on a host directly under all.hosts whose name has no dot.`,
      });
    }
  },
});
