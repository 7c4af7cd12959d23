import { isUnfilled } from '../../core/classify.js';
import { isDnsName } from '../../core/names.js';
import { replaceWithin } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { appliedConfigMaps } from '../config-map.js';
import { configMapWith } from '../examples.js';

/** Scripts and Kustomize's replacements look for words in capitals, such as `APP_NAME-config`. */
const TOKEN = /(?<![A-Za-z])[A-Z]{2,}\d*(?![A-Za-z])/;

export default defineRule({
  id: 'kubernetes/configmap-name',
  on: appliedConfigMaps,
  severity: 'error',
  summary: "A ConfigMap's name is a lower-case DNS name.",
  example: {
    wrong: { 'settings.yaml': configMapWith('web_settings', ['REGION: north']) },
    right: { 'settings.yaml': configMapWith('web-settings', ['REGION: north']) },
  },
  check(configMap, report) {
    const { name, at } = configMap;
    if (!name || isDnsName(name) || isUnfilled(name, 'name') || TOKEN.test(name) || configMap.isPatch()) return;
    const mended = name
      .replace(/(?<=[a-z\d])(?=[A-Z])/g, '-')
      .replace(/[_ :/]+/g, '-')
      .toLowerCase();
    report({
      at,
      // A build that we do not see can add a prefix or put another name in its place.
      severity: !configMap.history && configMap.isKustomized() ? 'warning' : 'error',
      message: `${quote(name)} is not a valid name for a ConfigMap`,
      help: "The API server refuses it with \"a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.'\". Rename it here and wherever it is used.",
      fix: isDnsName(mended) ? replaceWithin(at, name, mended, 'unsafe') : undefined,
    });
  },
});
