import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { environments } from '../environments.js';
import { auditDay, oldestSupported, supportOf } from '../support.js';
import { running } from './example.js';

/** The clusters that are past support, together where one line gives them their version. */
const unsupported = defineQuery('clusters past support', (db) => {
  const today = db.get(auditDay);
  if (today === undefined) return [];
  const ended = db.get(environments).flatMap(({ name, cluster: { kubernetesVersion: version, release } }) => {
    const support = version.known ? supportOf(version.value, today) : undefined;
    if (!version.known || support?.status !== 'ended') return [];
    const { isDefault } = version;
    return [{ name, support, today, isDefault, at: (isDefault ? release?.at : undefined) ?? version.at }];
  });
  return [...groupBy(ended, ({ at, support }) => `${at.file.path} ${at.start} ${support.release}`).values()];
});

export default defineRule({
  id: 'fleet/end-of-support',
  on: unsupported,
  severity: 'warning',
  summary: 'In an audit, each cluster runs a Kubernetes release that still gets security fixes.',
  example: {
    today: '2025-12-01',
    wrong: running('prod', '10.1.0.11', '1.30.14'),
    right: running('prod', '10.1.0.11', '1.32.6'),
  },
  check(alike, report) {
    const [{ at, support, today, isDefault }] = alike;
    const who = `${listOf(alike.map(({ name }) => quote(name)))} ${alike.length === 1 ? 'runs' : 'run'}`;
    const oldest = oldestSupported(today);
    report({
      at,
      message: `${who} Kubernetes ${support.release}${isDefault ? " (the installer's default)" : ''}, whose support ended on ${support.ends}`,
      help: `The Kubernetes project publishes no more security fixes for it, though a vendor may. Upgrade one minor release at a time${oldest === undefined ? '' : `, to ${oldest} or later`}.`,
      identity: support.release,
    });
  },
});
