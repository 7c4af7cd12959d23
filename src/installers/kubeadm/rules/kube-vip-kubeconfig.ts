import { leaseKubeconfigs, staticPodWith } from '../../../addons/kube-vip/index.js';
import { clusters } from '../../../cluster/assemble.js';
import { attachedTo } from '../../../cluster/attachment.js';
import { folderOf, isWithin, nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { isInWindow } from '../../../core/version.js';
import { clusterWith } from '../example.js';
import { foundings } from '../pairing.js';

const WITH_SUPER_ADMIN = { since: '1.29' };
const ADDRESS = { address: '10.0.0.10' };

export default defineRule({
  id: 'kubeadm/kube-vip-kubeconfig',
  on: clusters,
  severity: 'warning',
  summary: 'On the first control plane node, kube-vip has a kubeconfig that works during "kubeadm init".',
  example: {
    given: clusterWith('controlPlaneEndpoint: 10.0.0.10:6443'),
    wrong: staticPodWith('v1.0.0', ADDRESS, 'admin.conf'),
    right: staticPodWith('v1.0.0', ADDRESS),
  },
  check(cluster, report) {
    const kubeconfigs = attachedTo(cluster, leaseKubeconfigs).filter(({ value }) => nameOf(value) === 'admin.conf');
    for (const { founder, joinerFolders, usesSuperAdmin } of kubeconfigs.length > 0
      ? attachedTo(cluster, foundings)
      : []) {
      const { pin, file } = founder;
      const endpoint = textAt(founder.cluster, 'controlPlaneEndpoint');
      if (!endpoint || typeof pin !== 'object' || !isInWindow(pin, WITH_SUPER_ADMIN) || usesSuperAdmin()) continue;
      // admin.conf is right on the machines that join later.
      const others = joinerFolders.filter((folder) => !isWithin(file.path, folder));
      const candidates = kubeconfigs.filter(({ at }) => !others.some((folder) => isWithin(at.file.path, folder)));
      const first = candidates.find(({ at }) => isWithin(at.file.path, folderOf(file.path))) ?? candidates[0];
      if (!first) continue;
      report({
        at: first,
        message:
          'kube-vip mounts admin.conf, which from kubeadm 1.29 has no rights until "kubeadm init" has reached the endpoint',
        help: 'kube-vip is "forbidden" to get its lease, the address never comes up, and kubeadm times out. On the first node, mount /etc/kubernetes/super-admin.conf until "kubeadm init" is done. A cluster that already runs is not affected.',
        related: [{ at: endpoint, message: 'the endpoint that kubeadm waits for' }],
        identity: 'admin.conf',
      });
    }
  },
});
