import { defineRule } from '../../core/rule.js';
import { listOf } from '../../core/wording.js';
import { changes } from '../changes.js';
import { isAccepted } from '../consequences.js';
import { dangerOf } from '../danger.js';
import { describeChange } from '../describe.js';
import { oneNode } from '../rules/example.js';
import { irregularStep } from '../versions.js';

export default defineRule({
  id: 'change/kubernetes-version',
  on: changes,
  severity: 'warning',
  summary: 'Kubernetes is upgraded one minor release at a time, and never downgraded.',
  example: {
    before: oneNode('kubernetes_version: v1.28.13-rancher1-1\n'),
    wrong: oneNode('kubernetes_version: v1.30.4-rancher1-1\n'),
    right: oneNode('kubernetes_version: v1.29.8-rancher1-1\n'),
  },
  check(change, report) {
    const [before, after] = [change.before.kubernetesVersion, change.after.kubernetesVersion];
    if (!before.known || !after.known) return;
    const step = irregularStep(before.value, after.value);
    if (!step) return;
    // A default follows the installer's release, whose own rule reports a downgrade, and a skip if that is a fault.
    const releaseStep = irregularStep(change.before.release?.version ?? '', change.after.release?.version ?? '');
    const maySkip = isAccepted('release-skipped', change.after.consequences);
    if (after.isDefault && releaseStep && (releaseStep.kind === 'down' || !maySkip)) return;
    const moves = `Kubernetes (${after.name}) ${describeChange(before, after)}`;
    report({
      at: after.isDefault ? (change.after.release?.at ?? after) : after,
      severity: step.kind === 'down' && step.patchOnly ? 'warning' : dangerOf(change),
      message:
        step.kind === 'down' ? `${moves}, which is a downgrade` : `${moves}, which skips ${listOf(step.skipped)}`,
      help:
        step.kind === 'down'
          ? 'Kubernetes does not support a downgrade: what the newer version stored may be unreadable to the older.'
          : 'A running cluster must be upgraded one minor version at a time. Make one change for each, and apply it before the next.',
    });
  },
});
