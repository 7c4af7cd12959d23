import { defineRule } from '../../core/rule.js';
import { lostFiles } from '../compare/lost-files.js';

const config = (key: string, version: string): Record<string, string> => ({
  'kubeadm.yaml': `${key}: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: ${version}\n`,
});

export default defineRule({
  id: 'change/file-lost',
  on: lostFiles,
  severity: 'error',
  summary: 'A file that was checked in the base revision can still be read and recognised.',
  example: {
    before: config('apiVersion', 'v1.34.2'),
    wrong: config('apiversion', 'v1.34.3'),
    right: config('apiVersion', 'v1.34.3'),
  },
  check({ at, kind, reason }, report) {
    report({
      at,
      message: `This ${kind} file was checked before the change and is now skipped: ${reason}`,
      help: 'Look for a typo in the changed lines. If the change is meant, declare or exclude the file in .cluster-preflight.yml.',
      identity: 'lost',
    });
  },
});
