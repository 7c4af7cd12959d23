import type { Host } from '../../../../ansible/index.js';
import { groupBy } from '../../../../core/collections.js';
import { replaceWithin } from '../../../../core/fix.js';
import { defineRule } from '../../../../core/rule.js';
import { listOf, quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { CLUSTER, namesOf, NODE_GROUPS, REFLECTORS } from '../../groups.js';
import type { KubesprayCluster } from '../../model.js';
import type { Build } from '../../release/tables.js';
import { inventoryOf, pinned, withHosts } from '../example.js';

const SKIPPED = 'The plays that install Kubernetes run on k8s_cluster, so they skip these hosts';
const derives = (build: Build): boolean => build.does('derives-cluster-group');

/** Why a host is not certain to join, with the builds that leave it out. */
const LEFT_OUT_BY = {
  'no-listing': (build: Build): boolean => !derives(build),
  'legacy-listing': derives,
  'no-listing-in-legacy-group': (): boolean => true,
};
type Gap = keyof typeof LEFT_OUT_BY;

function gapFinder({ written }: KubesprayCluster): (host: Host) => Gap | undefined {
  const [listed, listedFormerly] = namesOf(CLUSTER).map((name) => new Set(written.hostsOf(name)));
  const derived = new Set(NODE_GROUPS.flatMap((name) => written.hostsOf(name)));
  return (host) => {
    if (listed?.has(host)) return undefined;
    if (listedFormerly?.has(host)) return derived.has(host) ? undefined : 'legacy-listing';
    return derived.has(host) ? 'no-listing' : 'no-listing-in-legacy-group';
  };
}

export default defineRule({
  id: 'kubespray/outside-cluster-group',
  on: kubesprayClusters,
  severity: 'error',
  summary: 'Every control plane host and worker is in k8s_cluster, or is added to it by the release in use.',
  supersedes: ['kubespray/legacy-group'],
  example: withHosts(inventoryOf({}, ''), inventoryOf(), pinned('2.26.0')),
  check(cluster, report) {
    const { written, release, surroundings } = cluster;
    if (!cluster.hostsKnown) return;
    const gapOf = gapFinder(cluster);
    const told = new Set<Host>();
    const hasGroup = namesOf(CLUSTER).some((name) => written.groups.has(name));
    for (const [current, name] of NODE_GROUPS.flatMap((each) => namesOf(each).map((name) => [each, name] as const))) {
      const group = written.groups.get(name);
      const untold = written.hostsOf(name).filter((host) => !told.has(host));
      for (const [gap, hosts] of groupBy(untold, gapOf)) {
        const severity = release.severityOf(LEFT_OUT_BY[gap]);
        if (!group || !severity || surroundings.mayFill(CLUSTER)) continue;
        for (const host of hosts) told.add(host);
        const who = listOf(hosts.map((host) => quote(host.name)));
        const common = { at: group, severity: current === REFLECTORS ? 'warning' : severity, identity: name } as const;
        if (gap !== 'no-listing' && release.does('derives-cluster-group')) {
          // A group that another lists as its child is named in two places.
          const isChild = [...written.groups.values()].some(
            (other) => other.name !== 'all' && other.children.has(group),
          );
          report({
            ...common,
            message: `${release.name} leaves the hosts of ${name} out of k8s_cluster: ${who}`,
            help: `From 2.27 it builds k8s_cluster from kube_control_plane, kube_node and calico_rr alone, and no longer reads k8s-cluster. ${SKIPPED}, with no warning. Rename the group to ${current}.`,
            fix: isChild ? undefined : replaceWithin(group, name, current, 'unsafe'),
          });
          continue;
        }
        report({
          ...common,
          message: hasGroup
            ? `k8s_cluster lacks ${who} of ${name}`
            : `There is no k8s_cluster group, and ${release.name} does not make one from ${name}`,
          help: `${SKIPPED}, or fail with "'dict object' has no attribute 'k8s_cluster'". Give k8s_cluster the children kube_control_plane and kube_node, as Kubespray does itself from 2.27.`,
        });
        if (!hasGroup) return;
      }
    }
  },
});
