import type { FixProposal } from '../../core/diagnostic.js';
import { insertAfter, insertBefore } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { kindOf, quote } from '../../core/wording.js';
import { textOf } from '../../core/source-file.js';
import { isEmpty, isScalar, type Entry, type Value } from '../../core/value.js';
import { appliedConfigMaps, dataEntries } from '../config-map.js';
import { configMapWith } from '../examples.js';

const GO_TYPES: Partial<Record<Value['kind'], string>> = {
  number: 'number',
  boolean: 'bool',
  list: 'array',
  map: 'object',
};

/** `{{ x }}`, `[[ x ]]`, `{x}` and `[X]` are other tools' templates, which happen to read as YAML collections. */
const TEMPLATE = /^(?:\{\{|\[\[|\{%|\{[\w.\s-]+\}$|\[[A-Z_-]+\]$)/;

/** Two insertions, so that the fix does not repeat the value. */
function quoting({ key, value }: Entry): FixProposal | undefined {
  const text = textOf(value);
  const followsKey = /^ *: +$/.test(value.file.text.slice(key.end, value.start));
  if (!followsKey || /['\n]/.test(text)) return undefined;
  const mark = isScalar(value) ? '"' : "'";
  const edits = [...insertBefore(value, mark, 'safe').edits, ...insertAfter(value, mark, 'safe').edits];
  return { safe: isScalar(value), edits };
}

export default defineRule({
  id: 'kubernetes/configmap-value',
  on: appliedConfigMaps,
  severity: 'error',
  summary: 'Every value of a ConfigMap is a string.',
  example: {
    wrong: { 'settings.yaml': configMapWith('settings', ['PORT: 8080']) },
    right: { 'settings.yaml': configMapWith('settings', ['PORT: "8080"']) },
  },
  check(configMap, report) {
    // One that holds a file's text is meant for a cluster.
    const holdsFile = dataEntries(configMap).some(({ value }) => value.file.text[value.start] === '|');
    for (const entry of dataEntries(configMap)) {
      const { key, value } = entry;
      const goType = GO_TYPES[value.kind];
      if (goType === undefined || isEmpty(value) || TEMPLATE.test(textOf(value))) continue;
      // Kustomize reads YAML 1.2, where "yes" and "off" are text, and writes them out in quotes.
      const isWord = value.kind === 'boolean' && !/^(true|false)$/i.test(textOf(value));
      // A patch may be for a ConfigMap that only feeds Kustomize's replacements, and is never applied.
      const isPatch = configMap.isPatch();
      if (isPatch ? isWord || !(isScalar(value) || holdsFile) : isWord && configMap.isKustomized()) continue;
      const remedy = isScalar(value)
        ? 'Put it in quotes.'
        : 'To store it as text, write "|" after the colon, or put it in quotes.';
      report({
        at: isScalar(value) && value.start > key.start ? value : key,
        severity: isPatch ? 'warning' : 'error',
        message: `${quote(String(key.value))} is ${kindOf(value)}, but every value of a ConfigMap must be a string`,
        help: `The API server refuses it with "cannot be handled as a ConfigMap: json: cannot unmarshal ${goType} into Go struct field ConfigMap.data of type string". ${remedy}`,
        fix: quoting(entry),
      });
    }
  },
});
