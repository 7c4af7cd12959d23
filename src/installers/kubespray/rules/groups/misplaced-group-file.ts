import { sameValue } from '../../../../ansible/rules/same-value.js';
import { folderOf, nameOf } from '../../../../core/paths.js';
import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { namesOf, NODE_GROUPS } from '../../groups.js';
import { HOSTS, inventoryOf } from '../example.js';

// A file named etcd.yml holds settings about etcd, as in upstream's sample, and is not meant for that group alone.
const GROUPS = new Set(NODE_GROUPS.flatMap(namesOf));
const SHARED = { 'inventory/group_vars/k8s_cluster/k8s-cluster.yml': 'kube_memory_reserved: 256Mi\n' };
const OWN = 'kube_memory_reserved: 1Gi\n';

export default defineRule({
  id: 'kubespray/misplaced-group-file',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'A variables file that is named after one group does not override another group from inside its folder.',
  example: {
    given: { [HOSTS]: inventoryOf() },
    wrong: { ...SHARED, 'inventory/group_vars/k8s_cluster/kube_control_plane.yml': OWN },
    right: { ...SHARED, 'inventory/group_vars/kube_control_plane.yml': OWN },
  },
  check({ inventory, nodes }, report) {
    const told = new Set<string>();
    for (const { host } of nodes)
      for (const definition of inventory.variables(host).values()) {
        const { name, layer, owner = '', at, value } = definition;
        const { path } = at.file;
        const meant = nameOf(path).replace(/\.\w+$/, '');
        if (layer !== 'group-vars' || !GROUPS.has(meant) || told.has(path) || nameOf(folderOf(path)) !== owner)
          continue;
        const ownNames = NODE_GROUPS.map(namesOf).find((names) => names.includes(meant)) ?? [];
        if (inventory.groupsOf(host).some((group) => ownNames.includes(group.name))) continue;
        const beaten = inventory
          .definitions(host, name)
          .find((other) => other.at.file !== at.file && folderOf(other.at.file.path) === folderOf(path));
        if (!beaten || sameValue(beaten.value, value)) continue;
        told.add(path);
        report({
          at,
          message: `${nameOf(path)} sets ${name} for every host of ${owner}, not for ${meant} alone, because it lies in group_vars/${owner}`,
          help: `The folder decides the group, and a file's name only the order of reading. Move the file up to group_vars/${nameOf(path)}.`,
          related: [{ at: beaten, message: 'the other hosts lose this value' }],
          identity: meant,
        });
      }
  },
});
