import { isUnfilled } from '../../../core/classify.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { stringAt } from '../../../core/value.js';
import { configMapWith } from '../../../kubernetes/index.js';
import { CONFIG_MAP_NAME, providerConfigMaps } from '../config-maps.js';
import { kubevipWith, RANGE } from '../examples.js';

const EXPECTED = [
  { field: 'name', usual: CONFIG_MAP_NAME, variable: 'KUBEVIP_CONFIG_MAP' },
  { field: 'namespace', usual: 'kube-system', variable: 'KUBEVIP_NAMESPACE' },
] as const;

export default defineRule({
  id: 'kube-vip/configmap-location',
  on: providerConfigMaps,
  severity: 'notice',
  summary: "kube-vip's ConfigMap is where the cloud provider looks by default.",
  example: {
    wrong: { 'kubevip.yaml': configMapWith('kubevip', [`range-global: ${RANGE}`], 'default') },
    right: kubevipWith(`range-global: ${RANGE}`),
  },
  check(configMap, report) {
    for (const { field, usual, variable } of EXPECTED) {
      const actual = configMap[field];
      if (actual === undefined || actual === usual || isUnfilled(actual, 'name')) continue;
      report({
        at: stringAt(configMap.root, 'metadata', field) ?? configMap.at,
        message: `kube-vip's cloud provider looks for its ConfigMap under the ${field} ${quote(usual)}, not ${quote(actual)}`,
        help: `Unless its Deployment sets ${variable} to match, it does not see these pools, and Services stay pending.`,
      });
    }
  },
});
