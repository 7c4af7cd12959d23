import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { textsAt } from '../../../core/settings.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { initWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

/** The phases of "kubeadm init" that clusters commonly do without. Others come and go, and are left alone. */
const PHASES = ['addon', 'addon/coredns', 'addon/kube-proxy', 'mark-control-plane', 'preflight', 'upload-certs'];

export default defineRule({
  id: 'kubeadm/skipped-phase',
  on: kubeadmConfigs,
  severity: 'warning',
  summary: 'Each name in skipPhases is a kubeadm phase.',
  example: { wrong: initWith('skipPhases: [kube-proxy]'), right: initWith('skipPhases: [addon/kube-proxy]') },
  check({ init }, report) {
    for (const phase of textsAt(init, 'skipPhases')) {
      const meant = didYouMean(phase.value, PHASES) ?? PHASES.find((name) => name === `addon/${phase.value}`);
      if (meant === undefined) continue;
      report({
        at: phase,
        message: `"kubeadm init" has no phase ${quote(phase.value)}; did you mean ${quote(meant)}?`,
        help: 'It stops with "invalid phase name".',
        fix: replaceWithin(phase, phase.value, meant, 'unsafe'),
      });
    }
  },
});
