import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { textAt, textsAt } from '../../../core/settings.js';
import { quote } from '../../../core/wording.js';
import { hostFault } from '../../../kubernetes/components/index.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

export default defineRule({
  id: 'rke/authentication',
  on: rkeConfigs,
  severity: 'error',
  summary: 'The authentication strategy includes x509, and each extra name (SAN) is valid in a certificate.',
  example: {
    wrong: clusterWith('authentication:\n  strategy: webhook'),
    right: clusterWith('authentication:\n  strategy: x509|webhook'),
  },
  check({ root, release }, report) {
    for (const name of textsAt(root, 'authentication', 'sans')) {
      const fault = hostFault(name.value);
      if (fault === undefined) continue;
      report({
        at: name,
        severity: 'warning',
        message: `${quote(name.value)} in sans is not a host name or IP address: ${fault}`,
        help: 'It goes into the certificate as written and matches nothing, so clients fail with "x509: certificate is valid for". Write the host alone.',
      });
    }
    const strategy = textAt(root, 'authentication', 'strategy');
    if (!strategy) return;
    const parts = strategy.value.split('|').map((part) => part.trim().toLowerCase());
    const stranger = parts.find((part) => part !== 'x509' && part !== 'webhook');
    if (stranger === undefined && parts.includes('x509')) return;
    const refuse = reporterIn(release, report);
    refuse({
      at: strategy,
      message:
        stranger === undefined
          ? 'The authentication strategy lacks "x509"'
          : `RKE has no authentication strategy ${quote(stranger)}`,
      help: `RKE stops with "Authentication strategy ${stranger === undefined ? 'must contain [x509]' : 'is not supported'}". Write "x509" or "x509|webhook".`,
    });
  },
});
