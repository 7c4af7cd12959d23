import { isUnfilled } from '../../../core/classify.js';
import { hasPrivateKey, literalSecret } from '../../../core/literal-secret.js';
import { defineRule } from '../../../core/rule.js';
import { walk } from '../../../core/value.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const SECRET_KEYS = new Set(
  'password secret_key aws_secret_access_key aws_session_token aadClientSecret aadClientCertPassword secret apic_user_key'.split(
    ' ',
  ),
);
/** The values in RKE's own samples. */
const SAMPLE = /^(password|secret|my[-_ ].*)$/i;

export default defineRule({
  id: 'rke/literal-secret',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'No private key or password is written into the file.',
  example: {
    wrong: clusterWith('private_registries:\n  - url: registry.corp.example\n    user: pull\n    password: k7Tq2vLx9w'),
    right: clusterWith(
      'private_registries:\n  - url: registry.corp.example\n    user: pull\n    password: ${REGISTRY_PASSWORD}',
    ),
  },
  check({ root }, report) {
    walk(root, (value, entry) => {
      if (!entry || value.kind !== 'string' || value.value === '') return;
      const name = String(entry.key.value);
      const isKey = ['ssh_key', 'key'].includes(name) && hasPrivateKey(value.value);
      if (!isKey && (!SECRET_KEYS.has(name) || SAMPLE.test(value.value) || isUnfilled(value.value, 'secret'))) return;
      report(
        literalSecret([value.value], {
          at: entry.key,
          message: `${name} holds ${isKey ? 'a private key' : 'a secret'} in plain text`,
          help: `Replace it, and ${name === 'ssh_key' ? 'use ssh_key_path or the SSH agent' : 'fill the new one in when RKE is run, or encrypt the file'}.`,
        }),
      );
    });
  },
});
