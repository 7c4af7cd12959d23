import { isAtLeast, type Severity } from '../core/finding.js';
import type { Detection } from './detection.js';

/** Drops the findings that another one explains. The cause becomes as severe as the worst of them. */
export function withoutExplained(detections: readonly Detection[]): Detection[] {
  const keyOf = ({ finding: { file, line }, diagnostic }: Detection, scope = diagnostic.explains): string =>
    scope === 'file' ? file : `${file}\0${line}`;
  const worse = (left: Severity, right: Severity = left): Severity => (isAtLeast(left, right) ? left : right);
  const worst = new Map<string, Severity>(
    detections.flatMap((each) => (each.diagnostic.explains ? [[keyOf(each), 'notice']] : [])),
  );
  const kept = detections.filter((each) => {
    const key = [keyOf(each, 'file'), keyOf(each, 'line')].find((candidate) => worst.has(candidate));
    if (each.diagnostic.explains || key === undefined) return true;
    worst.set(key, worse(each.finding.severity, worst.get(key)));
    return false;
  });
  return kept.map((each) =>
    each.diagnostic.explains
      ? { ...each, finding: { ...each.finding, severity: worse(each.finding.severity, worst.get(keyOf(each))) } }
      : each,
  );
}
