import { groupBy } from '../../core/collections.js';
import { defineRule, type ExampleFiles } from '../../core/rule.js';
import { changes } from '../changes.js';
import type { Cluster } from '../cluster.js';
import { dangerOf } from '../danger.js';
import { oneNode } from '../rules/example.js';

function kubeVip(address: string): ExampleFiles {
  const head = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: kube-vip\nspec:\n  containers:\n';
  const container = '    - name: kube-vip\n      image: ghcr.io/kube-vip/kube-vip:v0.8.0\n      env:\n';
  const settings = Object.entries({ cp_enable: 'true', vip_arp: 'true', address }).map(
    ([name, value]) => `        - { name: ${name}, value: '${value}' }\n`,
  );
  return { 'kube-vip.yaml': head + container + settings.join('') };
}

/** The host at which clients reach the API, where the owner has written it. */
function endpointOf({ network: { apiEndpoint } }: Cluster): string | undefined {
  if (!apiEndpoint.known || apiEndpoint.isDefault) return undefined;
  return apiEndpoint.value.replace(/^\[(.*)\].*$|^([^:]*):\d+$/, '$1$2');
}

export default defineRule({
  id: 'change/virtual-address',
  on: changes,
  severity: 'warning',
  summary: "A cluster keeps its control plane's virtual address.",
  example: {
    given: oneNode(''),
    before: kubeVip('10.0.0.5'),
    wrong: kubeVip('10.0.0.6'),
    right: kubeVip('10.0.0.5'),
  },
  check(change, report) {
    const endpoint = endpointOf(change.after);
    // A move of the endpoint itself is `change/network`.
    if (endpoint !== endpointOf(change.before)) return;
    const olds = change.before.network.virtualAddresses;
    // Two manifests may hold the address, and one that stays must not hide that the other moves.
    const oldsByFile = groupBy(olds, ({ at }) => at.file.path);
    const news = change.after.network.virtualAddresses;
    for (const [path, addresses] of groupBy(news, ({ at }) => at.file.path)) {
      const former = oldsByFile.get(path) ?? [];
      const left = former.find(({ value }) => addresses.every((each) => each.value.first !== value.first));
      const added = addresses.find(({ value }) => olds.every((each) => each.value.first !== value.first));
      if (!left || !added || added.value.text === endpoint) continue;
      report({
        at: added,
        severity: dangerOf(change),
        message: `The virtual address (${added.name}) changes from ${left.value.text} to ${added.value.text}${left.value.text === endpoint ? ', but nodes still register with the old one' : ''}`,
        help: 'Nodes, kubeconfigs and the API certificate still name the old address, and lose the API once nothing answers for it. Add the new address to the certificate, and move every client with it.',
        identity: `${left.value.text} ${added.value.text}`,
      });
    }
  },
});
