import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { isReservedLabel } from '../../../kubernetes/labels.js';
import { settingOf } from '../config/config.js';
import { talconfigWith } from '../example.js';
import { labelsOf, taintsOf } from '../fragment.js';
import { machines } from '../projects.js';

function labelled(key: string): ExampleFiles {
  return talconfigWith('worker:', '  nodeLabels:', `    ${key}: ""`);
}

export default defineRule({
  id: 'talos/worker-label',
  on: machines,
  severity: 'warning',
  summary: 'A worker sets only the labels that a kubelet may give its own node, and no taint.',
  example: { wrong: labelled('node-role.kubernetes.io/storage'), right: labelled('corp.example/storage') },
  check(machine, report) {
    if (machine.role !== 'worker') return;
    for (const { at, key } of labelsOf(machine, 'machine.nodeLabels').filter((label) => isReservedLabel(label.key)))
      report({
        at,
        message: `A worker may not give its own node the label ${quote(key)}`,
        help: 'Kubernetes refuses the update ("is not allowed to modify labels"), so the node does not get it. Use a prefix of your own, or set it with kubectl.',
        identity: key,
      });
    const isRegistered = settingOf(machine.config, 'machine.kubelet.extraConfig.registerWithTaints', 'KubeNodeConfig');
    for (const { at, key } of isRegistered ? [] : taintsOf(machine))
      report({
        at,
        message: `A worker may not give its own node the taint ${quote(key)}`,
        help: 'Kubernetes refuses the update ("is not allowed to modify taints"). Put it in registerWithTaints of the kubelet\'s extraConfig, or set it with kubectl.',
        identity: `taint ${key}`,
      });
  },
});
