import { defineRule } from '../../../core/rule.js';
import { keyNear } from '../../../core/settings.js';
import { entryAt, isEmpty } from '../../../core/value.js';
import { listOf } from '../../../core/wording.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { inlineAddons } from '../addons.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const FAILS = 'RKE only logs "Failed to deploy addon execute job [rke-user-addon]", and continues without it.';
const NAMESPACE = '  kind: Namespace\n  metadata:\n    name: apps';

export default defineRule({
  id: 'rke/addon-manifest',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'The text under addons is made of Kubernetes manifests.',
  example: {
    wrong: clusterWith(`addons: |-\n${NAMESPACE}`),
    right: clusterWith(`addons: |-\n  apiVersion: v1\n${NAMESPACE}`),
  },
  check(config, report) {
    const addons = inlineAddons(config);
    if (!addons) return;
    const parsed = parseYaml(addons, 'kubernetes');
    for (const problem of parsed.problems) report({ ...problem, help: FAILS });
    for (const document of parsed.documents.filter((candidate) => !isEmpty(candidate))) {
      const missing = ['apiVersion', 'kind'].filter((key) => !entryAt(document, key));
      const again = document.kind === 'map' && document.replaced?.some(({ key }) => key.value === 'kind');
      if (again)
        report({
          at: keyNear(document, 'kind'),
          message: 'Two add-ons run together, so only the last is applied',
          help: 'Put a line with "---" between them, indented like the rest.',
        });
      else if (missing.length > 0)
        report({
          at: keyNear(document),
          message: `This add-on has no ${listOf(missing, 'or')}`,
          help: `${FAILS} Files and URLs belong under addons_include.`,
        });
    }
  },
});
