import type { FixProposal } from '../../../core/diagnostic.js';
import { insertBefore, replace } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { textOf, traceToFile } from '../../../core/source-file.js';
import { stringAt, type StringValue } from '../../../core/value.js';
import { providerConfigMaps } from '../config-maps.js';
import { kubevipWith, RANGE } from '../examples.js';
import { globalEntryFor } from '../pool-value.js';

function addingKey(data: StringValue, key: string): FixProposal | undefined {
  if (data.file.lineText(data.file.position(data.start).line).trim() !== data.value) return undefined;
  const { span, exact } = traceToFile(data);
  if (exact) return insertBefore(data, `${key}: `, 'unsafe');
  // A variable that a template prints must stay one string.
  const isWholeVariable = textOf(span).replace(/^["']|["']$/g, '') === data.value && /\.ya?ml$/.test(span.file.path);
  return isWholeVariable ? replace(span, `"${key}: ${data.value}"`, 'unsafe') : undefined;
}

export default defineRule({
  id: 'kube-vip/missing-key',
  on: providerConfigMaps,
  severity: 'error',
  summary: "In kube-vip's ConfigMap, addresses are the value of a key such as range-global.",
  supersedes: ['kubernetes/configmap-data'],
  example: { wrong: kubevipWith(RANGE), right: kubevipWith(`range-global: ${RANGE}`) },
  check({ root }, report) {
    const data = stringAt(root, 'data');
    const entry = data && globalEntryFor(data.value.trim().split(/,?\s+/));
    if (!data || !entry) return;

    report({
      at: data,
      message: `${quote(data.value)} has no key such as "${entry.key}:" before it, so the ConfigMap's "data" is one string and not a mapping`,
      help: `The API server refuses it with "cannot unmarshal string into Go struct field ConfigMap.data of type map[string]string". Write ${quote(`${entry.key}: ${entry.value}`)}, or put a namespace in place of "global".`,
      fix: entry.value === data.value ? addingKey(data, entry.key) : undefined,
    });
  },
});
