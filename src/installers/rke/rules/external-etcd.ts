import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear, textAt, textsAt } from '../../../core/settings.js';
import { itemsAt, valueAt } from '../../../core/value.js';
import { count, listOf } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const EXTERNAL = `services:
  etcd:
    external_urls: [https://etcd.corp.example:2379]
    path: /registry
    ca_cert: \${ETCD_CA}
    cert: \${ETCD_CERT}
    key: \${ETCD_KEY}`;
const NODE = 'nodes:\n  - address: 10.0.0.11\n    user: rke\n    role: [controlplane, worker]\n';

export default defineRule({
  id: 'rke/external-etcd',
  on: rkeConfigs,
  severity: 'error',
  summary: 'An external etcd cluster is described in full, and no node also has the etcd role.',
  example: { wrong: clusterWith(EXTERNAL), right: { 'cluster.yml': `${NODE}${EXTERNAL}\n` } },
  check({ root, nodes }, report) {
    const etcd = valueAt(root, 'services', 'etcd');
    if (!etcd || itemsAt(etcd, 'external_urls').length === 0) return;
    const at = keyNear(etcd, 'external_urls');
    const roles = nodes.flatMap((node) => textsAt(node, 'role')).filter(({ value }) => value === 'etcd');
    if (roles.length > 0)
      report({
        at,
        message: `external_urls names an external etcd, but ${count(roles.length, 'node has', 'nodes have')} the etcd role too`,
        help: `RKE stops with "Cluster can't have both internal and external etcd". Remove the role from the nodes, or remove external_urls.`,
        related: roles.slice(0, 3).map((role) => ({ at: role, message: 'the etcd role' })),
        identity: 'both',
      });
    const missing = ['ca_cert', 'cert', 'key', 'path'].filter((key) => isUnsetAt(etcd, key));
    if (missing.length > 0)
      report({
        at,
        message: `The external etcd has no ${listOf(missing, 'or')}`,
        help: `RKE needs ca_cert, cert, key and path, and stops with "can't be empty". The first three hold PEM text.`,
      });
    for (const setting of ['ca_cert', 'cert', 'key'].flatMap((key) => textAt(etcd, key) ?? [])) {
      if (!/^[~.]?\/[\w./-]+$/.test(setting.value)) continue;
      report({
        at: setting,
        message: `${setting.name} holds a path, not PEM text`,
        help: `RKE does not open files here, and fails to parse it. Put the text itself beneath "${setting.name}: |-".`,
      });
    }
  },
});
