import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { clusters } from '../../assemble.js';
import { auditDay, oldestSupported, supportOf } from '../support.js';
import { running } from './example.js';

const auditedClusters = defineQuery('audited clusters', (db) => {
  const today = db.get(auditDay);
  return today === undefined ? [] : db.get(clusters).map((cluster) => ({ cluster, today }));
});

export default defineRule({
  id: 'fleet/end-of-support',
  on: auditedClusters,
  severity: 'warning',
  summary: 'In an audit, each cluster runs a Kubernetes release that still gets security fixes.',
  example: {
    today: '2025-12-01',
    wrong: running('prod', '10.1.0.11', '1.30.14'),
    right: running('prod', '10.1.0.11', '1.32.6'),
  },
  check({ cluster: { name, kubernetesVersion: version, release }, today }, report) {
    const support = version.known ? supportOf(version.value, today) : undefined;
    if (!version.known || support?.status !== 'ended') return;
    const oldest = oldestSupported(today);
    report({
      at: (version.isDefault ? release?.at : undefined) ?? version,
      message: `${quote(name)} runs Kubernetes ${support.release}${version.isDefault ? " (its installer's default)" : ''}, whose support ended on ${support.ends}`,
      help: `The Kubernetes project publishes no more security fixes for it, though a vendor may. Upgrade one minor release at a time${oldest === undefined ? '' : `, to ${oldest} or later`}.`,
      identity: `${name} ${support.release}`,
    });
  },
});
