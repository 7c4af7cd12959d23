import { defineRule } from '../../../core/rule.js';
import { keyNear } from '../../../core/settings.js';
import { isEmpty } from '../../../core/value.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

export default defineRule({
  id: 'rke/extra-document',
  on: rkeConfigs,
  severity: 'warning',
  summary: 'The whole configuration is in the first YAML document.',
  example: { wrong: clusterWith('---\nnetwork:\n  plugin: calico'), right: clusterWith('network:\n  plugin: calico') },
  check({ documents }, report) {
    const ignored = documents.slice(1).find((document) => !isEmpty(document));
    if (!ignored) return;
    report({
      at: keyNear(ignored),
      message: 'RKE reads only the first document, and ignores everything from here on',
      help: 'Remove the "---" above. If these are manifests, indent them and their "---" lines under "addons: |-".',
    });
  },
});
