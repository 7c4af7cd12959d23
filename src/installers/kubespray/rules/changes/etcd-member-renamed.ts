import { changes } from '../../../../cluster/changes.js';
import { defineRule } from '../../../../core/rule.js';
import { quote } from '../../../../core/wording.js';
import { etcdMemberNames } from '../../derived.js';
import { HOSTS, inventoryOf, withHosts } from '../example.js';
import { kubesprayChange } from './pair.js';

export default defineRule({
  id: 'kubespray/etcd-member-renamed',
  on: changes,
  severity: 'warning',
  summary: 'An etcd host keeps its member name, which by default comes from its position in the group.',
  example: {
    before: { [HOSTS]: inventoryOf() },
    ...withHosts(
      inventoryOf({ etcd: ['cp1', 'cp3', 'cp2'] }),
      inventoryOf({ etcd: ['cp1', 'cp3 etcd_member_name=etcd3', 'cp2 etcd_member_name=etcd2'] }),
    ),
  },
  check(change, report) {
    const pair = kubesprayChange(change);
    if (!pair?.before.hostsKnown || !pair.after.hostsKnown) return;
    const [before, after] = [etcdMemberNames(pair.before), etcdMemberNames(pair.after)];
    // Every member moves when the first one comes or goes, and that is reported as such.
    const [[oldFirst = ''], [newFirst = '']] = [before.keys(), after.keys()];
    if (!after.has(oldFirst) || !before.has(newFirst)) return;
    for (const [host, name] of after) {
      const old = before.get(host)?.value;
      if (!old || old === name.value) continue;
      report({
        at: change.after.roles.etcd.members.find(({ node }) => name.isDefault && node.name === host) ?? name,
        message: `The etcd member on ${quote(host)} is renamed from ${quote(old)} to ${quote(name.value)}`,
        help: 'A host without etcd_member_name is named by its position in the etcd group, while the running cluster knows it by the old name. Set etcd_member_name on each host to the name that it has now.',
      });
      return;
    }
  },
});
