import { attachedTo } from '../../../cluster/attachment.js';
import { changes } from '../../../cluster/changes.js';
import { dangerOf } from '../../../cluster/danger.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear } from '../../../core/settings.js';
import { valueAt, type Value } from '../../../core/value.js';
import { flagsIn } from '../../../kubernetes/components/index.js';
import { isMisspelt } from '../config.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

const ENCRYPTION = 'encryption-provider-config';

/** Settings with no default, so that the shared rules see no new value when they go. */
const NEEDED: readonly (readonly [path: readonly string[], why: string])[] = [
  [
    ['controlPlaneEndpoint'],
    'Certificates and every kubeconfig still name it, and no control plane node can join any more.',
  ],
  [['networking', 'podSubnet'], 'New nodes get no block of pod addresses.'],
  [['etcd', 'external'], "kubeadm would start an empty etcd of its own, and does not move the cluster's state."],
];

function encrypts(cluster: Value): boolean {
  const flags = valueAt(cluster, 'apiServer', 'extraArgs');
  return flags?.kind === 'unknown' || flagsIn(flags).some(({ name }) => name.endsWith(ENCRYPTION));
}

export default defineRule({
  id: 'kubeadm/setting-removed',
  on: changes,
  severity: 'warning',
  summary: 'A cluster keeps its endpoint, its pod subnet, its external etcd and the keys to its encrypted Secrets.',
  example: {
    before: clusterWith('controlPlaneEndpoint: api.corp.example:6443'),
    wrong: clusterWith(''),
    right: clusterWith('controlPlaneEndpoint: api.corp.example'),
  },
  check(change, report) {
    const [old] = attachedTo(change.before, kubeadmConfigs);
    const [config] = attachedTo(change.after, kubeadmConfigs);
    const [before, after] = [old?.cluster, config?.cluster];
    if (!config || !before || !after) return;
    const removed = (path: readonly string[], name: string, help: string): void => {
      const at = keyNear(after, ...(valueAt(after, ...path.slice(0, 1)) ? path : ['kind']));
      if (!path.some((key) => isMisspelt(config, key)))
        report({ at, severity: dangerOf(change), message: `${name} is removed`, help });
    };
    for (const [path, why] of NEEDED)
      if (!isUnsetAt(before, ...path) && isUnsetAt(after, ...path))
        removed(path, path.join('.'), `A running cluster cannot do without it. ${why}`);
    if (encrypts(before) && !encrypts(after))
      removed(
        ['apiServer', 'extraArgs'],
        `The API server's flag ${ENCRYPTION}`,
        'It can then read no Secret that it has encrypted ("identity transformer tried to read encrypted data"). First put the identity provider at the top and rewrite every Secret.',
      );
  },
});
