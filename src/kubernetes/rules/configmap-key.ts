import { isUnfilled } from '../../core/classify.js';
import { replaceWithin } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { entriesAt } from '../../core/value.js';
import { appliedConfigMaps, dataEntries } from '../config-map.js';
import { configMapWith } from '../examples.js';

const LONGEST_KEY = 253;
const FORBIDDEN = /[^\w.-]/u;

function faultOf(key: string): string | undefined {
  const character = FORBIDDEN.exec(key)?.[0];
  if (character !== undefined) return `holds ${character === ' ' ? 'a space' : quote(character)}`;
  if (key === '') return 'is empty';
  if (key.length > LONGEST_KEY) return `is longer than ${LONGEST_KEY} characters`;
  if (key === '.') return 'is a single dot';
  return key.startsWith('..') ? 'starts with two dots' : undefined;
}

export default defineRule({
  id: 'kubernetes/configmap-key',
  on: appliedConfigMaps,
  severity: 'error',
  summary: "A ConfigMap's keys contain only letters, digits, hyphens, underscores and dots.",
  example: {
    wrong: { 'settings.yaml': configMapWith('settings', ['conf.d/site.conf: listen 80;']) },
    right: { 'settings.yaml': configMapWith('settings', ['site.conf: listen 80;']) },
  },
  check(configMap, report) {
    for (const { key } of dataEntries(configMap)) {
      if (key.kind !== 'string') continue;
      const fault = faultOf(key.value);
      // An index, as in Spring's "hosts[0]", is meant as it stands.
      if (fault === undefined || isUnfilled(key.value.replace(/\[\d+\]/g, ''), 'name')) continue;
      // "NAME=value: more" is one key, and what follows the sign may be secret.
      const name = key.value.replace(/=.*/s, '=…');
      const mended = key.value.replace(/^\/+/, '').replace(/[/: ]+/g, '_');
      report({
        at: key,
        message: `${quote(name)} is not a valid ConfigMap key: it ${fault}`,
        help: "The API server refuses it with \"a valid config key must consist of alphanumeric characters, '-', '_' or '.'\". Rename the key. To mount it under a path, give that path in the volume's \"items\".",
        fix: faultOf(mended) === undefined ? replaceWithin(key, key.value, mended, 'unsafe') : undefined,
      });
    }

    const data = entriesAt(configMap.root, 'data');
    for (const [name, { key, value }] of entriesAt(configMap.root, 'binaryData')) {
      const twin = data.get(name);
      // In a patch, a null removes the key from one side.
      if (!twin || twin.value.kind === 'null' || value.kind === 'null') continue;
      report({
        at: key,
        message: `${quote(name)} is a key of both "data" and "binaryData"`,
        help: 'The API server refuses it with "duplicate of key present in binaryData". Keep one of the two.',
        related: [{ at: twin.key, message: 'The same key in "data"' }],
      });
    }
  },
});
