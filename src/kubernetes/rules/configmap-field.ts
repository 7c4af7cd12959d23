import { isUnfilled } from '../../core/classify.js';
import { replaceWithin } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { didYouMean } from '../../core/suggest.js';
import { quote } from '../../core/wording.js';
import { entriesAt, entryAt, isEmpty, valueAt, type Entry } from '../../core/value.js';
import { configMaps, DATA_FIELDS, titleOf } from '../config-map.js';
import { configMapWith } from '../examples.js';

/** With the one that Kustomize reads and takes away. */
const FIELDS = ['apiVersion', 'kind', 'metadata', 'immutable', ...DATA_FIELDS, 'behavior'];
const FILE_NAME = /^[\w.-]+\.\w+$/;
const SYMPTOM =
  'kubectl refuses it with "unknown field"; Helm and older tools drop the field, and create an empty ConfigMap.';

function holdsSomething({ value, anchored }: Entry): boolean {
  return !anchored && !isEmpty(value);
}

export default defineRule({
  id: 'kubernetes/configmap-field',
  on: configMaps,
  severity: 'warning',
  summary: "A ConfigMap's entries are under data.",
  supersedes: ['kubernetes/unknown-field'],
  example: {
    wrong: { 'settings.yaml': `${configMapWith('settings', [])}LOG_LEVEL: debug\n` },
    right: { 'settings.yaml': configMapWith('settings', ['LOG_LEVEL: debug']) },
  },
  check(configMap, report) {
    const { root } = configMap;
    if (DATA_FIELDS.some((field) => !isEmpty(valueAt(root, field)))) return;
    // A patch has no shape to be checked against, but no field of `metadata` is named like a file.
    const [file, slipped] = [...entriesAt(root, 'metadata')].find(([key]) => FILE_NAME.test(key)) ?? [];
    if (slipped && configMap.isPatch())
      report({
        at: slipped.key,
        message: `${titleOf(configMap)} has no data: ${quote(file ?? '')} lies under "metadata"`,
        help: 'The entry never reaches the data. Put "data:" above it, at the top level.',
      });
    const nested = entryAt(root, 'metadata', 'data');
    const [name = '', stray] =
      [...root.entries].find(
        ([key, entry]) => !FIELDS.includes(key) && !isUnfilled(key, 'name') && holdsSomething(entry),
      ) ?? [];
    const at = (nested ?? stray)?.key;
    if (!at || configMap.isPatch()) return;
    const meant = name === 'stringData' ? 'data' : didYouMean(name, DATA_FIELDS);
    report({
      at,
      message: `${titleOf(configMap)} has no data: ${nested ? '"data" lies under "metadata"' : `${quote(name)} is not one of its fields`}`,
      help: `${SYMPTOM} Put "data:" at the top level, and indent the entries beneath it.`,
      fix: nested || meant === undefined ? undefined : replaceWithin(at, name, meant, 'unsafe'),
    });
  },
});
