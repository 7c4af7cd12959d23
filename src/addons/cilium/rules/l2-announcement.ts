import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { switchAt } from '../../../core/settings.js';
import { isEmpty, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { chartValue } from '../../../kubernetes/helm/settings.js';
import { titleOf } from '../../../kubernetes/objects.js';
import { defineQuery } from '../../../workspace/query.js';
import { objectSets } from '../../../kubernetes/object-sets.js';
import { APPLIED, objects } from '../examples.js';
import { isOneOf, proxyReplacementOff } from '../install.js';
import { sites } from '../requests.js';

const announcing = defineQuery('sets with L2 announcement policies', (db) =>
  db.get(objectSets).flatMap((set) => {
    const policies = set.objects.filter(({ kind }) => kind === 'CiliumL2AnnouncementPolicy');
    const usesBgp = set.objects.some(({ kind }) => kind.startsWith('CiliumBGP'));
    return set.isApplied && policies.length > 0 && !usesBgp
      ? { policies, site: db.get(sites).find((site) => site.set === set) }
      : [];
  }),
);

const policyWith = (spec: string): ExampleFiles =>
  objects(
    `apiVersion: cilium.io/v2alpha1\nkind: CiliumL2AnnouncementPolicy\nmetadata:\n  name: lan\nspec:\n  interfaces: [eth0]\n${spec}`,
  );

export default defineRule({
  id: 'cilium/l2-announcement',
  on: announcing,
  severity: 'warning',
  summary: "Each of Cilium's L2 announcement policies takes effect.",
  example: { given: APPLIED, wrong: policyWith(''), right: policyWith('  loadBalancerIPs: true\n') },
  check({ policies, site }, report) {
    const install = site?.install;
    const off =
      install &&
      (isOneOf(chartValue(install, 'l2announcements.enabled', 'false'), 'false') ?? proxyReplacementOff(install));
    for (const policy of policies) {
      const isIdle = ['loadBalancerIPs', 'externalIPs'].every((name) => switchAt(policy.root, 'spec', name) === false);
      if (!off && !isIdle) continue;
      report({
        at: policy,
        message: `${titleOf(policy)} announces nothing, since ${off ? `Cilium's ${off.name} is off` : 'it has neither loadBalancerIPs nor externalIPs'}`,
        help: `Services get their addresses, but no node answers ARP for them. Set ${off?.name ?? 'loadBalancerIPs'} to true.`,
        related: off ? [{ at: off, message: "Cilium's values" }] : [],
        identity: `${policy.name ?? ''} ${off?.name ?? ''}`,
      });
    }
    const announcesAll =
      !off &&
      policies.some(({ root }) =>
        ['serviceSelector', 'nodeSelector'].every((name) => isEmpty(valueAt(root, 'spec', name))),
      );
    for (const { owner, local } of announcesAll ? (site?.requests ?? []) : [])
      if (local)
        report({
          at: local,
          severity: 'notice',
          message: `${quote(owner)} has externalTrafficPolicy Local, but any node may announce its address`,
          help: 'Traffic is dropped while the announcing node has none of its pods. Use Cluster, unless it has a pod on every node.',
          identity: `${owner} local`,
        });
  },
});
