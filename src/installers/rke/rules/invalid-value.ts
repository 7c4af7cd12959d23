import type { Severity } from '../../../core/finding.js';
import { defineRule } from '../../../core/rule.js';
import { withSymptom } from '../../../formats/schema/index.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';
import { refusalsTo } from '../release.js';

/** By path without list positions: what follows, and whether RKE goes on all the same. */
const SYMPTOMS = new Map<string, readonly [symptom: string, severity?: Severity]>([
  ['nodes.role', ['RKE stops with "Failed to recognize host role".']],
  [
    'nodes.taints.effect',
    ['Kubernetes refuses the taint, and with it the labels that RKE sets on the node.', 'warning'],
  ],
  [
    'network.plugin',
    [
      'RKE stops with "Network plugin is not supported". For any other plugin, write "none" and install it as an add-on.',
    ],
  ],
  ['ingress.provider', ['RKE stops with "Ingress controller is incorrect". For any other controller, write "none".']],
  ['dns.provider', ['RKE only logs "No valid DNS provider configured", and the cluster has no DNS.', 'warning']],
  ['monitoring.provider', ['RKE installs the metrics server for any value but "none".', 'notice']],
  ['authorization.mode', ['RKE sets up RBAC only for exactly "rbac".', 'warning']],
  ['services.kube-api.service_node_port_range', ['The API server does not start with it.']],
]);

export default defineRule({
  id: 'rke/invalid-value',
  on: rkeConfigs,
  severity: 'error',
  summary: 'A setting with a fixed set of values, or a fixed form, keeps to it.',
  example: { wrong: clusterWith('network:\n  plugin: Calico'), right: clusterWith('network:\n  plugin: calico') },
  check({ violations, release }, report) {
    const refuse = refusalsTo(report, release);
    for (const violation of violations.filter(({ kind }) => kind === 'enum' || kind === 'pattern')) {
      const name = violation.path.filter((step) => !/^\d+$/.test(step)).join('.');
      const [symptom, severity] = SYMPTOMS.get(name) ?? ['RKE refuses the file before it touches a node.'];
      refuse({ ...withSymptom(violation, symptom), severity });
    }
  },
});
