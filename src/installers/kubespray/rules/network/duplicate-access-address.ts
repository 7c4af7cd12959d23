import type { Known } from '../../../../core/fact.js';
import { defineRule } from '../../../../core/rule.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { inventoryOf, withHosts } from '../example.js';

const workers = (last: string): string =>
  inventoryOf({ kube_node: ['w1 ip=10.0.0.21 access_ip=10.0.0.21', `w2 ip=10.0.0.22 access_ip=${last}`] });

export default defineRule({
  id: 'kubespray/duplicate-access-address',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'No two hosts with addresses of their own share an access_ip.',
  example: withHosts(workers('10.0.0.21'), workers('10.0.0.22')),
  check(cluster, report) {
    const holders = new Map<string, { host: string; address: Known<string>; ip: string }>();
    const told = new Set<string>();
    for (const host of cluster.hosts) {
      const settings = cluster.settingsOf(host);
      // A shared ip, or a shared access_ip in place of one, is reported as the nodes' address.
      if (!settings.definition('access_ip') || !settings.definition('ip')) continue;
      const [address, ip] = [settings.text('access_ip'), settings.text('ip')];
      if (!address.known || !ip.known || address.value === '' || told.has(address.value)) continue;
      const holder = holders.get(address.value);
      if (!holder) holders.set(address.value, { host: host.name, address, ip: ip.value });
      if (!holder || holder.ip === ip.value) continue;
      told.add(address.value);
      report({
        at: address,
        message: `${quote(holder.host)} and ${quote(host.name)} have the same access_ip, ${quote(address.value)}`,
        help: 'The other nodes reach a host at its access_ip, so traffic for one of the two goes to the other. Give each its own, or remove the variable.',
        related: [{ at: holder.address, message: `${quote(holder.host)} has it first` }],
      });
    }
  },
});
