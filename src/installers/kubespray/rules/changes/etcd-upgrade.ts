import { changes } from '../../../../cluster/changes.js';
import { defineRule } from '../../../../core/rule.js';
import { compareVersions } from '../../../../core/version.js';
import { HOSTS, inventoryOf, pinned, VARIABLES, withVariables } from '../example.js';
import { kubesprayChange } from './pair.js';

const FIRST_WITH_ETCD_3_6 = '1.35';

export default defineRule({
  id: 'kubespray/etcd-upgrade',
  on: changes,
  severity: 'notice',
  summary: 'An upgrade that brings etcd 3.6 starts from etcd 3.5.26 or later.',
  example: {
    before: { ...pinned('2.31.0'), [HOSTS]: inventoryOf(), [VARIABLES]: 'kube_version: 1.34.3\n' },
    ...withVariables('kube_version: 1.35.4', 'kube_version: 1.34.7', '2.31.0'),
  },
  check(change, report) {
    const cluster = kubesprayChange(change)?.after;
    const [from, to] = [change.before.kubernetesVersion, change.after.kubernetesVersion];
    if (!cluster?.release.does('upgrades-to-etcd-3.6') || !cluster.first.leavesAlone('etcd_version')) return;
    if (!from.known || compareVersions(from.value, FIRST_WITH_ETCD_3_6) >= 0) return;
    if (!to.known || compareVersions(to.value, FIRST_WITH_ETCD_3_6) < 0) return;
    report({
      at: (to.isDefault ? change.after.release?.at : undefined) ?? to,
      message: `Kubernetes ${to.value} brings etcd 3.6, which needs the running etcd to be 3.5.26 or later`,
      help: 'Kubespray stops at an older one. If in doubt, run this release once with the Kubernetes version unchanged.',
    });
  },
});
