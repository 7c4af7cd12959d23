import { connectionOf } from '../../../../ansible/index.js';
import { defineRule } from '../../../../core/rule.js';
import { listOf, quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import type { KubesprayCluster } from '../../model.js';
import { inventoryOf, withHosts } from '../example.js';

const BASTION = 'bastion';
const JUMP = 'bastion ansible_host=203.0.113.10';

/** Whether the nodes' route is left to Kubespray's default for `ansible_ssh_common_args`. */
function reliesOnDefault({ first, inventory, surroundings }: KubesprayCluster): boolean {
  const { jumpHost } = connectionOf(inventory, first.host);
  return (
    first.leavesAlone('ansible_ssh_common_args') && jumpHost.known && jumpHost.isDefault && !surroundings.setsJumpHost()
  );
}

export default defineRule({
  id: 'kubespray/bastion',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'A jump host is the host named "bastion", and has an ansible_host and an ansible_user.',
  example: withHosts(inventoryOf({ bastion: [JUMP] }), inventoryOf({ bastion: [`${JUMP} ansible_user=admin`] })),
  check(cluster, report) {
    const { inventory } = cluster;
    const host = inventory.hosts.get(BASTION);
    const [member] = inventory.hostsOf(BASTION);
    if (!cluster.hostsKnown || !(host ?? member) || !reliesOnDefault(cluster)) return;
    if (member && !host)
      report({
        at: inventory.groups.get(BASTION)?.hosts.get(member) ?? member,
        message: `Kubespray will not jump through ${quote(member.name)}: it is in the group bastion, but no host is named "bastion"`,
        help: 'Kubespray looks for a host of that name, and otherwise connects to the nodes directly, where private addresses time out. Rename the host, or set ProxyJump in ansible_ssh_common_args.',
      });
    const missing = ['ansible_host', 'ansible_user'].filter(
      (name) => host && cluster.settingsOf(host).leavesAlone(name),
    );
    if (host && missing.length > 0)
      report({
        at: host,
        message: `The host "bastion" has no ${listOf(missing)}`,
        help: 'Kubespray builds its ProxyCommand from ansible_user and ansible_host of that host, under exactly these names. The first task fails with "The field \'ssh_common_args\' has an invalid value, which includes an undefined variable". Set both on the host.',
      });
  },
});
