import { blame } from '../../../cluster/describe.js';
import { formatCidr, parseCidr } from '../../../core/addresses.js';
import type { Known } from '../../../core/fact.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { serviceRangeOf } from '../config.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const RANGE = '    service_cluster_ip_range: 10.96.0.0/16';
const API_AND_DNS = `services:\n  kubelet:\n    cluster_dns_server: 10.96.0.10\n  kube-api:\n${RANGE}`;

function networksOf({ value }: Known<string>): string | undefined {
  const ranges = value.split(',').map(parseCidr);
  return ranges.every((range) => range !== undefined) ? ranges.map(formatCidr).join() : undefined;
}

export default defineRule({
  id: 'rke/service-range-mismatch',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'kube-api and kube-controller are given the same service range.',
  example: { wrong: clusterWith(API_AND_DNS), right: clusterWith(`${API_AND_DNS}\n  kube-controller:\n${RANGE}`) },
  check(config, report) {
    const [api, controller] = [serviceRangeOf(config, 'kube-api'), serviceRangeOf(config, 'kube-controller')];
    if (!api.known || !controller.known || networksOf(api) === undefined || networksOf(api) === networksOf(controller))
      return;
    const show = ({ value, isDefault }: Known<string>): string => `${isDefault ? 'the default ' : ''}${quote(value)}`;
    const [culprit, other] = blame(controller, api);
    report({
      at: culprit,
      message: `kube-api has the service range ${show(api)}, but kube-controller has ${show(controller)}`,
      help: "RKE does not copy one to the other, and Services get their addresses from kube-api's. Write the same service_cluster_ip_range under both.",
      related: other.isDefault ? [] : [{ at: other, message: "kube-api's range" }],
    });
  },
});
