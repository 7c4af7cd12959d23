import { estates } from '../../../../ansible/discovery/estate.js';
import { placeOfUnread, variableFolders } from '../../../../ansible/rules/variable-folders.js';
import { childOf } from '../../../../core/paths.js';
import { defineRule } from '../../../../core/rule.js';
import { CONTROL_PLANE, LEGACY_NAMES } from '../../groups.js';
import { HOSTS, inventoryOf } from '../example.js';

const SETTINGS = 'enable_nodelocaldns: false\n';

// On estates, because any inventory that shares the folder may have the group.
export default defineRule({
  id: 'kubespray/legacy-group-vars',
  on: estates,
  severity: 'warning',
  summary: "No variables are left in group_vars under a group's former name, such as k8s-cluster.",
  supersedes: ['ansible/unmatched-vars-file'],
  example: {
    given: { [HOSTS]: inventoryOf() },
    wrong: { 'inventory/group_vars/k8s-cluster/k8s-cluster.yml': SETTINGS },
    right: { 'inventory/group_vars/k8s_cluster/k8s-cluster.yml': SETTINGS },
  },
  check(estate, report) {
    for (const { folder, users } of variableFolders(estate)) {
      if (folder.kind !== 'group_vars' || !users.some(({ groups }) => groups.has(CONTROL_PLANE))) continue;
      if (users.some(({ hostsKnown, rejected }) => !hostsKnown || rejected)) continue;
      for (const [current, legacy] of LEGACY_NAMES) {
        if (users.some(({ groups }) => groups.has(legacy)) || !users.some(({ groups }) => groups.has(current)))
          continue;
        const name = estate.db.list(folder.path).find((each) => each.replace(/\.\w+$/, '') === legacy);
        const at = name === undefined ? undefined : placeOfUnread(estate, childOf(folder.path, name));
        if (!at || estate.playbooks.mayMakeGroup(legacy)) continue;
        // Beside a folder of the new name, it is most likely what an upgrade left behind.
        const successor = folder.entryFor(current)?.scope;
        const isLeftOver = [...(folder.entryFor(legacy)?.scope.keys() ?? [])].every((each) => successor?.has(each));
        report({
          at,
          severity: isLeftOver ? 'notice' : 'warning',
          message: `group_vars/${name ?? ''} applies to no host, because the group is called ${current}`,
          help: `Kubespray maps former group names to new ones, never the other way, so it installs with its defaults in place of these settings. Move them to group_vars/${current}.`,
          identity: legacy,
        });
      }
    }
  },
});
