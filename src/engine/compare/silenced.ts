import { isAtLeast } from '../../core/finding.js';
import type { Judgement } from '../judge.js';
import type { SuppressedFinding } from '../report.js';

/** What the base's configuration and comments report of the head, and the head's own do not. */
export function newlySilenced(byBase: Judgement, byHead: Judgement): SuppressedFinding[] {
  const reported = new Map(
    [...byHead.fresh, ...byHead.existing].map(({ finding }) => [finding.fingerprint, finding.severity]),
  );
  const reasons = new Map(byHead.suppressed.map(({ finding, reason }) => [finding.fingerprint, reason]));
  return [...byBase.fresh, ...byBase.existing].flatMap(({ finding }) => {
    const severity = reported.get(finding.fingerprint);
    if (finding.rule.startsWith('config/') || (severity && isAtLeast(severity, finding.severity))) return [];
    const otherwise = severity
      ? `the configuration lowers it to ${severity}`
      : 'the configuration turns its rule off or excludes its file';
    return [{ ...finding, reason: reasons.get(finding.fingerprint) ?? otherwise }];
  });
}
