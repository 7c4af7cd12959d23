import { sameValue } from '../../../../ansible/rules/same-value.js';
import { isTemplated } from '../../../../ansible/templating/index.js';
import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { CLUSTER, namesOf } from '../../groups.js';
import { HOSTS, inventoryOf, VARIABLES } from '../example.js';

const WISH = { [VARIABLES]: 'kube_network_plugin: flannel\n' };
const FROM_SAMPLE = 'inventory/group_vars/k8s_cluster/k8s-cluster.yml';

const homeOf = (path: string): string => path.slice(0, path.lastIndexOf('group_vars/'));

export default defineRule({
  id: 'kubespray/shadowed-setting',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'A setting in group_vars/all is not overridden by the default that the sample repeats for k8s_cluster.',
  example: {
    given: { [HOSTS]: inventoryOf() },
    wrong: { ...WISH, [FROM_SAMPLE]: 'kube_network_plugin: calico\ncluster_name: cluster.local\n' },
    right: { ...WISH, [FROM_SAMPLE]: 'cluster_name: cluster.local\n' },
  },
  check({ inventory, first }, report) {
    for (const { name, owner = '' } of inventory.variables(first.host).values()) {
      if (!namesOf(CLUSTER).includes(owner)) continue;
      const [winner, ...beaten] = inventory.definitions(first.host, name);
      const wish = beaten.find((other) => other.owner === 'all' && other.layer === 'group-vars');
      const usual = beaten.find(({ layer }) => layer === 'default')?.value;
      if (winner?.layer !== 'group-vars' || !wish || !usual || usual.kind === 'unknown') continue;
      // Variables that several inventories share are there to be overridden.
      if (homeOf(wish.at.file.path) !== homeOf(winner.at.file.path) || isTemplated(wish.value)) continue;
      if (winner.value.kind === 'unknown' || !sameValue(winner.value, usual) || sameValue(wish.value, usual)) continue;
      report({
        at: wish,
        message: `${name} in group_vars/all does not reach the nodes: group_vars/${owner} sets it back to the default`,
        help: 'A group overrides "all", and the sample writes many defaults out. Change or remove the value that is set for the group.',
        related: [{ at: winner, message: 'this value wins' }],
      });
    }
  },
});
