import type { Diagnostic } from './diagnostic.js';
import { SEVERITIES, type Severity } from './finding.js';

interface Raised extends Pick<Diagnostic, 'explains'> {
  readonly severity: Severity;
  readonly placed: { readonly file: string; readonly line: number };
}

/** Drops the findings that another one explains. The cause becomes as severe as the worst of them. */
export function withoutExplained<T extends Raised>(raised: readonly T[]): readonly T[] {
  const keyOf = ({ placed: { file, line } }: T, scope: Raised['explains']): string =>
    scope === 'file' ? file : `${file}\0${line}`;
  const worst = new Map<string, Severity>(
    raised.flatMap((each) => (each.explains ? [[keyOf(each, each.explains), 'notice']] : [])),
  );
  if (worst.size === 0) return raised;

  const worse = (left: Severity, right: Severity = left): Severity =>
    SEVERITIES.indexOf(right) < SEVERITIES.indexOf(left) ? right : left;
  const kept = raised.filter((each) => {
    const key = [keyOf(each, 'file'), keyOf(each, 'line')].find((candidate) => worst.has(candidate));
    if (each.explains || key === undefined) return true;
    worst.set(key, worse(each.severity, worst.get(key)));
    return false;
  });
  return kept.map((each) =>
    each.explains ? { ...each, severity: worse(each.severity, worst.get(keyOf(each, each.explains))) } : each,
  );
}
