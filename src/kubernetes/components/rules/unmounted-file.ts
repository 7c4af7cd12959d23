import { posix } from 'node:path';
import { defineRule } from '../../../core/rule.js';
import { isSecretName } from '../../../core/secrets.js';
import { quote } from '../../../core/wording.js';
import { isWithin } from '../../../core/paths.js';
import { components } from '../component.js';
import { apiServerWith } from '../example.js';

const READS_FILE =
  /(^|-)(file|config|kubeconfig|cafile|certfile|keyfile|certificate|certificate-authority|client-key)$/;
const WRITES_FILE = /^(audit-log-path|log-file)$/;

export default defineRule({
  id: 'component/unmounted-file',
  on: components,
  severity: 'warning',
  summary: "A file that an extra flag names is mounted into the component's container.",
  example: {
    wrong: apiServerWith('extra_args:', '  oidc-ca-file: /srv/oidc/ca.pem'),
    right: apiServerWith(
      'extra_args:',
      '  oidc-ca-file: /srv/oidc/ca.pem',
      'extra_binds:',
      '  - /srv/oidc:/srv/oidc:ro',
    ),
  },
  check({ name: component, flags, container }, report) {
    if (!container) return;
    const mounts = container.mounts.map((mount) => posix.normalize(mount).replace(/\/$/, ''));
    for (const { name, value } of flags) {
      const writes = WRITES_FILE.test(name);
      if (
        !value?.value.startsWith('/') ||
        !(writes || READS_FILE.test(name)) ||
        isSecretName(name.replace(/-key$/, ''))
      )
        continue;
      const path = posix.normalize(value.value);
      if (['/dev', ...mounts].some((mount) => isWithin(path, mount))) continue;
      const effect = writes
        ? 'The file is written inside the container, and is lost with it'
        : `${component} cannot see the host's file, and exits with "no such file or directory"`;
      report({
        at: value,
        message: `${name} names ${quote(path)}, which is not mounted into the container of ${component}`,
        help: `${effect}. Mount ${quote(posix.dirname(path))} with ${container.setting}.`,
      });
    }
  },
});
