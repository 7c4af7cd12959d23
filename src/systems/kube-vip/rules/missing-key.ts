import { insertBefore } from '../../../finding/fix.js';
import { defineRule } from '../../../finding/rule.js';
import { quote } from '../../../finding/wording.js';
import { stringAt } from '../../../source/value.js';
import { providerConfigMaps } from '../config-maps.js';
import { kubevipWith, RANGE } from '../examples.js';
import { globalEntryFor } from '../pool-value.js';

export default defineRule({
  id: 'kube-vip/missing-key',
  on: providerConfigMaps,
  severity: 'error',
  summary: "In kube-vip's ConfigMap, addresses stand behind a key such as range-global.",
  supersedes: ['kubernetes/configmap-data'],
  example: { wrong: kubevipWith(RANGE), right: kubevipWith(`range-global: ${RANGE}`) },
  check({ root }, report) {
    const data = stringAt(root, 'data');
    const entry = data && globalEntryFor(data.value.trim().split(/,?\s+/));
    if (!data || !entry) return;
    const isOnItsOwnLine = /^\s*$/.test(
      data.file.lineText(data.file.position(data.start).line).replace(data.value, ''),
    );
    report({
      at: data,
      message: `${quote(data.value)} has no key such as "${entry.key}:" before it, so the ConfigMap's "data" is one string and not a mapping`,
      help: `The API server refuses it with "cannot unmarshal string into Go struct field ConfigMap.data of type map[string]string". Write ${quote(`${entry.key}: ${entry.value}`)}, or put a namespace in place of "global".`,
      fix: isOnItsOwnLine && entry.value === data.value ? insertBefore(data, `${entry.key}: `, 'unsafe') : undefined,
    });
  },
});
