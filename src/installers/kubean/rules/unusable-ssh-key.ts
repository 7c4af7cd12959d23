import { defineRule } from '../../../core/rule.js';
import { entryAt } from '../../../core/value.js';
import { clusterWith, HOSTS_REFERENCE, reference, secretWith, soundCluster, VARIABLES_REFERENCE } from '../examples.js';
import { references, SSH_KEY } from '../model.js';

const FAULTS: readonly (readonly [RegExp, string])[] = [
  [/^\s*(?:ssh-(?:rsa|ed25519|dss) |ecdsa-sha2-|-----BEGIN (?:RSA )?PUBLIC KEY)/, 'is a public key'],
  [/^\s*PuTTY-User-Key-File/, "is in PuTTY's format"],
  [/^\s*-----BEGIN [A-Z ]{0,30}PRIVATE KEY----- +\S/, 'has lost its line breaks'],
  [/-----END OPENSSH PRIVATE KEY-----$/, 'does not end with a line break'],
];

export default defineRule({
  id: 'kubean/unusable-ssh-key',
  on: references,
  severity: 'error',
  summary: 'The SSH Secret holds a private key in a form that OpenSSH loads.',
  example: {
    given: {
      ...soundCluster(),
      ...clusterWith(HOSTS_REFERENCE, VARIABLES_REFERENCE, reference('sshAuthRef', 'edge-ssh')),
    },
    wrong: secretWith(`${SSH_KEY}: ssh-ed25519 AAAAC3Nza deploy`),
    right: secretWith(`${SSH_KEY}: \${SSH_PRIVATE_KEY}`),
  },
  check({ kind, target }, report) {
    const plain = entryAt(target?.root, 'stringData', SSH_KEY);
    const entry = plain ?? entryAt(target?.root, 'data', SSH_KEY);
    if (kind !== 'Secret' || target?.isPatched || entry?.value.kind !== 'string') return;
    const key = plain ? entry.value.value : Buffer.from(entry.value.value, 'base64').toString();
    const [, fault] = FAULTS.find(([sign]) => sign.test(key)) ?? [];
    if (fault !== undefined)
      report({
        at: entry.key,
        message: `The SSH key ${fault}`,
        help: 'Every host is UNREACHABLE, with "Load key: invalid format" or "error in libcrypto". Store the whole private key file as it is; in stringData, under a plain | and not |- or >.',
      });
  },
});
