import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { operationText, playbook, soundCluster } from '../examples.js';
import { API_GROUP } from '../model.js';
import { resources } from '../resources.js';

const KINDS = ['Cluster', 'ClusterOperation'];
const API_VERSION = `${API_GROUP}v1alpha1`;
const VALID = operationText(playbook('cluster.yml'));

export default defineRule({
  id: 'kubean/unknown-kind',
  on: resources,
  severity: 'error',
  summary: 'A kubean resource has a kind and an API version that kubean serves.',
  example: {
    given: soundCluster(),
    wrong: { 'ClusterOperation.yml': VALID.replace('ClusterOperation', 'ClusterOperations') },
    right: { 'ClusterOperation.yml': VALID },
  },
  check({ root, kind, apiVersion }, report) {
    const isKnown = KINDS.includes(kind);
    const at = stringAt(root, isKnown ? 'apiVersion' : 'kind');
    const meant = isKnown ? API_VERSION : kind === 'ClusterOps' ? 'ClusterOperation' : didYouMean(kind, KINDS);
    if (!at || meant === undefined || at.value === meant) return;
    report({
      at,
      // A later release may add a version.
      severity: isKnown && /\/v\d+((alpha|beta)\d+)?$/.test(apiVersion) ? 'warning' : 'error',
      message: `kubean has no ${isKnown ? 'API version' : 'kind'} ${quote(at.value)}; did you mean ${quote(meant)}?`,
      help: 'kubectl stops with "no matches for kind" and "ensure CRDs are installed first".',
      fix: replaceWithin(at, at.value, meant, 'unsafe'),
    });
  },
});
