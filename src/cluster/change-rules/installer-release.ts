import { defineRule } from '../../core/rule.js';
import { isInWindow } from '../../core/version.js';
import { listOf } from '../../core/wording.js';
import { changes } from '../changes.js';
import { reporterFor } from '../consequences.js';
import { dangerOf } from '../danger.js';
import { kubesprayInventory, kubesprayPin } from '../rules/example.js';
import { irregularStep } from '../versions.js';

export default defineRule({
  id: 'change/installer-release',
  on: changes,
  severity: 'warning',
  summary: 'The installer is never downgraded, and skips no minor release if it does not support that.',
  example: {
    given: kubesprayInventory(['cp1']),
    before: kubesprayPin('2.28.0'),
    wrong: kubesprayPin('2.30.0'),
    right: kubesprayPin('2.29.1'),
  },
  check(change, report) {
    const { before, after } = change;
    if (!before.release || !after.release || before.installer !== after.installer) return;
    const step = irregularStep(before.release.version, after.release.version);
    if (!step) return;
    const at = after.release.at ?? after.at;
    const moves = `${after.installer} moves from ${before.release.version} to ${after.release.version}`;
    const { reachedFrom } = after.release;
    const isAllowed = reachedFrom !== undefined && isInWindow(before.release.version, reachedFrom);
    const severity = isAllowed ? 'warning' : dangerOf(change);
    if (step.kind === 'down') {
      const help =
        'An older release does not know the components that the newer one installed, and may downgrade them.';
      report({
        at,
        severity: step.patchOnly ? 'warning' : severity,
        message: `${moves}, which is a downgrade`,
        help,
      });
      return;
    }
    reporterFor(
      'release-skipped',
      after.consequences,
      report,
    )({
      at,
      severity,
      message: `${moves}, which skips ${listOf(step.skipped)}`,
      help: 'Upgrade a running cluster one minor release at a time, and apply each before the next.',
    });
  },
});
