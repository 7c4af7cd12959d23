import { isDeepStrictEqual } from 'node:util';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { toPlain, valueAt } from '../../core/value.js';
import { configMaps, DATA_FIELDS, titleOf } from '../config-map.js';
import { configMapWith } from '../examples.js';
import { isTemplate } from '../templating.js';

export default defineRule({
  id: 'kubernetes/configmap-duplicate-key',
  on: configMaps,
  severity: 'warning',
  summary: 'A ConfigMap sets each key once.',
  example: {
    wrong: { 'settings.yaml': configMapWith('settings', ['REGION: north', 'REGION: south']) },
    right: { 'settings.yaml': configMapWith('settings', ['REGION: north', 'BACKUP_REGION: south']) },
  },
  check(configMap, report) {
    const { written } = configMap;
    for (const map of [written, ...DATA_FIELDS.map((field) => valueAt(written, field))]) {
      // A template may keep either, by a condition that stands in a comment.
      if (map?.kind !== 'map' || !map.replaced?.length || isTemplate(map.file.text.replace(/# ?\{/g, '{'))) continue;
      for (const lost of map.replaced) {
        const name = String(lost.key.value);
        const kept = map.entries.get(name);
        if (!kept || isDeepStrictEqual(toPlain(kept.value), toPlain(lost.value))) continue;
        report({
          at: kept.key,
          message: `${quote(name)} is set twice in ${titleOf(configMap)}, and the first value is lost`,
          help: 'kubectl silently keeps the last value, and Kustomize stops with "mapping key already defined". Remove or rename one of the two.',
          related: [{ at: lost.key, message: 'The value that is lost' }],
        });
      }
    }
  },
});
