import { attachedTo } from '../../../cluster/attachment.js';
import { changes } from '../../../cluster/changes.js';
import type { Cluster, ClusterNode } from '../../../cluster/cluster.js';
import { dangerOf } from '../../../cluster/danger.js';
import { describeChange } from '../../../cluster/describe.js';
import { successors } from '../../../cluster/node-pairs.js';
import { UNKNOWN, written, type Fact } from '../../../core/fact.js';
import { defineRule } from '../../../core/rule.js';
import { keyNear, settingAt } from '../../../core/settings.js';
import { quote } from '../../../core/wording.js';
import { clusterOf, host } from '../example.js';
import { k0sConfigs } from '../files.js';
import type { K0sHost } from '../hosts.js';

const FIXED: readonly (readonly [read: (host: K0sHost) => Fact<string>, why: string])[] = [
  [
    ({ role, root }) => (role === undefined ? UNKNOWN : written('role', role, keyNear(root, 'role'))),
    'k0sctl stops with "role change is not supported".',
  ],
  [
    ({ flags, root }) => {
      const flag = flags.find(({ name }) => name === '--data-dir');
      return flag ? written('dataDir', flag.value, flag.written.at) : settingAt(root, ['dataDir'], '/var/lib/k0s');
    },
    "k0s does not move the host's certificates and data, so it starts empty.",
  ],
];

function hostsByNode(cluster: Cluster): Map<ClusterNode, K0sHost | undefined> {
  const hosts = attachedTo(cluster, k0sConfigs).flatMap((config) => config.hosts);
  const byKey = new Map(hosts.map((each) => [keyNear(each.root), each]));
  return new Map(cluster.nodes.map((node) => [node, byKey.get(node.at)]));
}

export default defineRule({
  id: 'k0s/host-changed',
  on: changes,
  severity: 'warning',
  summary: 'A host keeps its role and its data folder.',
  example: {
    before: clusterOf([host('single', 11)]),
    wrong: clusterOf([host('controller+worker', 11)]),
    right: clusterOf([host('single', 11, 'uploadBinary: true')]),
  },
  check(change, report) {
    if (change.after.installer !== 'k0s') return;
    const [oldHosts, hosts] = [hostsByNode(change.before), hostsByNode(change.after)];
    for (const [oldNode, node] of successors(change)) {
      const [old, current] = [oldHosts.get(oldNode), hosts.get(node)];
      if (!old || !current || old.isLeaving) continue;
      for (const [read, why] of FIXED) {
        const [before, after] = [read(old), read(current)];
        if (!before.known || !after.known || before.value === after.value) continue;
        report({
          at: after,
          severity: dangerOf(change),
          message: `The ${after.name} of ${quote(node.name)} ${describeChange(before, after)}`,
          help: `${why} Take the host out with "reset: true" first, then add it again.`,
        });
      }
    }
  },
});
