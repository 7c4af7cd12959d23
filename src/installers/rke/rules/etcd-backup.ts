import { parseDuration } from '../../../core/duration.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, switchAt, textAt } from '../../../core/settings.js';
import { entryAt, isEmpty, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { serviceWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const NO_SNAPSHOTS = 'The etcd-rolling-snapshots container exits, so no snapshot is taken while RKE reports success.';

export default defineRule({
  id: 'rke/etcd-backup',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'The etcd snapshot settings are valid and take effect.',
  example: { wrong: serviceWith('etcd', 'retention: 7d'), right: serviceWith('etcd', 'retention: 168h') },
  check({ root }, report) {
    const etcd = valueAt(root, 'services', 'etcd');
    const backup = entryAt(etcd, 'backup_config');
    const snapshot = valueAt(etcd, 'snapshot');
    const s3 = valueAt(etcd, 'backup_config', 's3backupconfig');
    const authority = textAt(s3, 'custom_ca');
    if (authority && !authority.value.includes('-----BEGIN CERTIFICATE-----'))
      report({
        at: authority,
        severity: 'error',
        message: 'custom_ca does not hold a PEM certificate',
        help: 'RKE stops with "invalid S3 endpoint CA certificate". Put the text of the certificate, not a path or base64, beneath "custom_ca: |-".',
      });
    const endpoint = textAt(s3, 'endpoint');
    const [scheme] = /^https?:\/\//.exec(endpoint?.value ?? '') ?? [];
    if (endpoint && scheme !== undefined)
      report({
        at: endpoint,
        message: `The S3 endpoint starts with ${quote(scheme)}`,
        help: 'The snapshot tool takes a host and port and always uses TLS, so uploads fail with "Endpoint url cannot have fully qualified paths". Remove the scheme.',
        fix: replaceWithin(endpoint, scheme, '', 'unsafe'),
      });
    if (snapshot?.kind === 'boolean' && !snapshot.value) {
      if (
        backup &&
        (switchAt(backup.value, 'enabled') || (!isEmpty(backup.value) && !entryAt(backup.value, 'enabled')))
      )
        report({
          at: snapshot,
          message: 'snapshot is false, so the recurring snapshots of backup_config are never taken',
          help: 'RKE starts its snapshot container only if snapshot is true, which is the default. Remove this line, unless Rancher takes the snapshots.',
          related: [{ at: backup.key, message: 'the backup settings' }],
        });
      return;
    }
    if (!isUnsetAt(etcd, 'backup_config')) return;
    for (const period of ['creation', 'retention'].flatMap((key) => textAt(etcd, key) ?? [])) {
      if (parseDuration(period.value) !== undefined) continue;
      report({
        at: period,
        message: `${period.name} ${quote(period.value)} is not a duration such as 12h`,
        help: `${NO_SNAPSHOTS} Write a number with the unit h, m or s; there is none for days.`,
      });
    }
  },
});
