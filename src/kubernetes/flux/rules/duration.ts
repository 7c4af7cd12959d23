import { parseDuration } from '../../../core/duration.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { groupOf } from '../../gitops/objects.js';
import { BOOTSTRAPPED, kustomizationWith, namespaceNamed } from '../examples.js';
import { fluxClusters } from '../subjects.js';

const FIELDS = [
  ['interval'],
  ['retryInterval'],
  ['timeout'],
  ['chart', 'spec', 'interval'],
  ['install', 'timeout'],
  ['upgrade', 'timeout'],
];

export default defineRule({
  id: 'flux/duration',
  on: fluxClusters,
  severity: 'error',
  summary: "Flux's intervals and timeouts are in hours, minutes or seconds.",
  example: {
    given: { ...BOOTSTRAPPED, 'apps/shop/namespace.yaml': namespaceNamed('shop') },
    wrong: { 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop', 'retryInterval: 1d') },
    right: { 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop', 'retryInterval: 24h') },
  },
  check({ target }, report) {
    for (const { root } of target.objects.filter((object) => groupOf(object).endsWith('.toolkit.fluxcd.io')))
      for (const path of FIELDS) {
        const value = stringAt(root, 'spec', ...path);
        if (!value || parseDuration(value.value) !== undefined) continue;
        const days = /^(\d{1,4})d$/.exec(value.value)?.[1];
        report({
          at: value,
          message: `"${path.join('.')}" is ${quote(value.value)}, which Flux does not read as a duration`,
          help: 'The API server would refuse it with "in body should match". The units are h, m, s and ms; there is none for days.',
          fix: days === undefined ? undefined : replaceWithin(value, value.value, `${Number(days) * 24}h`, 'safe'),
          identity: path.join('.'),
        });
      }
  },
});
