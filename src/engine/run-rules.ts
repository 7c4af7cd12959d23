import { createHash } from 'node:crypto';
import { compareText, memoize, memoizeByText } from '../core/collections.js';
import { spanOf, type Diagnostic } from '../core/diagnostic.js';
import { isAtLeast, SEVERITIES, type Finding, type Severity } from '../core/finding.js';
import { LIMITS } from '../core/limits.js';
import type { Reporter, Rule } from '../core/rule.js';
import type { Db, Query } from '../workspace/query.js';
import { withoutExplained } from './causes.js';
import type { Detection } from './detection.js';
import { place } from './locate.js';
import type { Names } from './masking/harmless.js';
import { knownNames } from './masking/names.js';
import type { RuleFailures } from './rule-failures.js';
import { isBuiltIn, manualEntryOf } from './rule-list.js';
import { modelChecker } from './rule-memory.js';

const placer = memoize((names: Names) => memoize((diagnostic: Diagnostic) => place(diagnostic, names)));

/** Does a rule's work before `runRules`, for a checker that remembers it. */
export function runAhead(rule: Rule, db: Db): void {
  const checkModel = db.get(modelChecker);
  const report: Reporter = (diagnostic) => void placer(db.get(knownNames))(diagnostic);
  try {
    for (const model of db.get(rule.on as Query<readonly unknown[]>)) checkModel(rule, model, report);
  } catch {
    // `runRules` meets the same error, and reports it.
  }
}

/** Placing is slow, so this stops a rule's repeats, and its floods. No number of warnings keeps an error out. */
function gate(): (diagnostic: Diagnostic, severity: Severity) => boolean {
  const admittedIn = memoize(() => memoizeByText(() => new Set<string>()));
  return ({ at, message }, severity) => {
    const { file, start, end } = spanOf(at);
    const admitted = admittedIn(file)(severity);
    const { size } = admitted;
    return size < LIMITS.violations && admitted.add(`${start} ${end} ${message}`).size > size;
  };
}

/** The result is in order of place. A rule that throws is added to `failures`, and the others still run. */
export function runRules(
  rules: readonly Rule[],
  db: Db,
  severityOf: (rule: Rule, reported: Severity) => Severity,
  failures: RuleFailures,
): Detection[] {
  const found = new Map<string, Detection>();
  const checkModel = db.get(modelChecker);
  for (const rule of rules) {
    const admits = gate();
    const report: Reporter = (diagnostic) => {
      const severity = severityOf(rule, diagnostic.severity ?? rule.severity);
      if (!admits(diagnostic, severity)) return;
      const { placed, span, identity } = placer(db.get(knownNames))(diagnostic);
      // Hosts and inventories share variables, so many models can report one fault.
      const key = [rule.id, placed.file, span.start, placed.message].join('\0');
      const known = found.get(key);
      if (known && isAtLeast(known.finding.severity, severity)) return;
      const url = manualEntryOf(rule);
      // The fingerprint counts equal findings, so it waits until all are in order.
      const finding = { rule: rule.id, severity, ...placed, ...(url && { url }), fingerprint: '' };
      found.set(key, { finding, diagnostic, identity, source: span.file, isBuiltIn: isBuiltIn(rule) });
    };
    const attempt = (work: () => void): void => {
      try {
        work();
      } catch (error) {
        failures.add(rule, error);
      }
    };
    attempt(() => {
      for (const model of db.get(rule.on as Query<readonly unknown[]>)) attempt(() => checkModel(rule, model, report));
    });
  }
  const kept = withoutRepeats(withoutExplained([...found.values()]), rules);
  return withFingerprints(kept.sort((left, right) => byPlace(left.finding, right.finding)));
}

function byPlace(left: Finding, right: Finding): number {
  return (
    compareText(left.file, right.file) ||
    left.line - right.line ||
    left.column - right.column ||
    compareText(left.message, right.message)
  );
}

export function worstFirst(left: Finding, right: Finding): number {
  return SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity) || byPlace(left, right);
}

function withoutRepeats(detections: readonly Detection[], rules: readonly Rule[]): Detection[] {
  const supersedes = new Map(rules.map((rule) => [rule.id, rule.supersedes]));
  const keyOf = (id: string, { file, line }: Finding): string => `${id}\0${file}\0${line}`;
  const superseded = new Set(
    detections.flatMap(({ finding }) => supersedes.get(finding.rule)?.map((id) => keyOf(id, finding)) ?? []),
  );
  return detections.filter(({ finding }) => !superseded.has(keyOf(finding.rule, finding)));
}

/** Posted comments and SARIF alerts are recognised by this, so what goes into it must never change. */
function withFingerprints(detections: readonly Detection[]): Detection[] {
  const occurrences = new Map<string, number>();
  return detections.map(({ finding, ...rest }) => {
    const subject = [finding.rule, finding.file, rest.identity].join('\0');
    const occurrence = occurrences.get(subject) ?? 0;
    occurrences.set(subject, occurrence + 1);
    const fingerprint = createHash('sha256').update(`${subject}\0${occurrence}`).digest('hex').slice(0, 32);
    return { ...rest, finding: { ...finding, fingerprint } };
  });
}
