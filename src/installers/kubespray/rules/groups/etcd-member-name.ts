import type { Known } from '../../../../core/fact.js';
import { defineRule } from '../../../../core/rule.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { etcdMemberNames } from '../../derived.js';
import { inventoryOf, withHosts } from '../example.js';

const named = (last: string): string =>
  inventoryOf({ etcd: ['cp1 etcd_member_name=etcd1', 'cp2 etcd_member_name=etcd2', `cp3 etcd_member_name=${last}`] });

export default defineRule({
  id: 'kubespray/etcd-member-name',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'Each etcd host has a member name of its own.',
  example: withHosts(named('etcd2'), named('etcd3')),
  check(cluster, report) {
    const holders = new Map<string, { host: string; name: Known<string> }>();
    // A group's variable names all its hosts alike, which is one fault.
    const told = new Set<string>();
    for (const [host, name] of etcdMemberNames(cluster)) {
      const holder = holders.get(name.value);
      const place = `${name.at.file.path}:${name.at.start}`;
      if (told.has(place)) continue;
      if (holder ?? name.value === '') told.add(place);
      if (name.value === '')
        report({
          at: name,
          message: `etcd_member_name is empty on the etcd host ${quote(host)}`,
          help: 'Kubespray names a member by its position only if the variable is not set at all, so the list of peers gets an entry with no name. Give it a name, or remove the variable.',
        });
      else if (!holder) holders.set(name.value, { host, name });
      else
        report({
          at: name.isDefault ? holder.name : name,
          message: `${quote(holder.host)} and ${quote(host)} have the same etcd_member_name, ${quote(name.value)}`,
          help: 'etcd treats the two as one member and does not start. A host without the variable is named etcd1, etcd2 and so on by its position. Give each its own name.',
          related: [{ at: name.isDefault ? name : holder.name, message: 'the other member' }],
        });
    }
  },
});
