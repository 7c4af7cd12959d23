import { verdictOn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { keyNear, switchAt } from '../../../core/settings.js';
import { entryAt } from '../../../core/value.js';
import { serviceWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const RETIRED: readonly (readonly [path: string, release: string, advice: string])[] = [
  ['system_images.wave_node', 'v0.2.0', 'It is now called weave_node.'],
  ['authentication.options', 'v0.2.0', 'Remove it.'],
  ['services.kube-api.pod_security_policy', 'v1.6.0', 'Its successor is pod_security_configuration.'],
];

export default defineRule({
  id: 'rke/retired-key',
  on: rkeConfigs,
  severity: 'notice',
  summary: 'No setting relies on a key that only older releases of RKE read.',
  example: {
    wrong: serviceWith('kube-api', 'pod_security_policy: true'),
    right: serviceWith('kube-api', 'pod_security_configuration: restricted'),
  },
  check({ root, release: running }, report) {
    for (const [name, release, advice] of RETIRED) {
      const path = name.split('.');
      if (!entryAt(root, ...path) || switchAt(root, ...path) === false) continue;
      if (!verdictOn(running, { since: release })) continue;
      report({
        at: keyNear(root, ...path),
        message: `${name} is ignored from RKE ${release} on`,
        help: `Only older releases read it. ${advice}`,
      });
    }
  },
});
