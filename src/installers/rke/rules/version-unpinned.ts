import { attachedTo } from '../../../cluster/attachment.js';
import { changes } from '../../../cluster/changes.js';
import { dangerOf } from '../../../cluster/danger.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear } from '../../../core/settings.js';
import type { RkeConfig } from '../config.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

/** Either fixes the version of Kubernetes; the image wins. */
const PINS = [['kubernetes_version'], ['system_images', 'kubernetes']];

function pinOf({ root }: RkeConfig): string | undefined {
  return PINS.find((path) => !isUnsetAt(root, ...path))?.join('.');
}

export default defineRule({
  id: 'rke/version-unpinned',
  on: changes,
  severity: 'warning',
  summary: 'A cluster whose Kubernetes version is pinned keeps a pin.',
  example: {
    before: clusterWith('kubernetes_version: v1.28.13-rancher1-1'),
    wrong: clusterWith(''),
    right: clusterWith('kubernetes_version: v1.29.8-rancher1-1'),
  },
  check(change, report) {
    const [before] = attachedTo(change.before, rkeConfigs);
    const [after] = attachedTo(change.after, rkeConfigs);
    const removed = before && pinOf(before);
    if (removed === undefined || !after || pinOf(after) !== undefined) return;
    const old = change.before.kubernetesVersion;
    report({
      at: keyNear(after.root, 'kubernetes_version'),
      severity: dangerOf(change),
      message: `${removed}${old.known ? ` (${old.value})` : ''} is removed, so the RKE binary chooses the Kubernetes version`,
      help: 'The next "rke up" moves the cluster to the default version of that binary, which may be a downgrade or skip a minor release. Keep kubernetes_version.',
      identity: 'unpinned',
    });
  },
});
