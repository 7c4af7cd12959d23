import { createHash } from 'node:crypto';
import { withoutExplained } from '../core/causes.js';
import { compareText } from '../core/collections.js';
import type { Diagnostic, FixProposal } from '../core/diagnostic.js';
import { SEVERITIES, type Finding, type Severity } from '../core/finding.js';
import type { Reporter, Rule } from '../core/rule.js';
import type { SourceFile } from '../core/source-file.js';
import type { Db, Query } from '../workspace/query.js';
import { place, type Placed } from './locate.js';
import { knownNames } from './masking/names.js';
import type { RuleFailures } from './rule-failures.js';
import { manualEntryOf } from './rule-list.js';

/** A finding with what the engine needs to suppress it and to know it again in another revision. */
export interface Detection {
  readonly finding: Finding;
  readonly source: SourceFile;
  readonly identity: string;
  /** The fix as the rule gave it. */
  readonly proposal?: FixProposal;
  readonly instances: Diagnostic['instances'];
}

interface Raised {
  readonly rule: Rule;
  readonly severity: Severity;
  readonly placed: Placed;
  readonly explains: Diagnostic['explains'];
  readonly proposal: FixProposal | undefined;
  readonly instances: Diagnostic['instances'];
  readonly source: SourceFile;
  readonly identity: string;
}

/** The result is in order of place. A rule that throws is added to `failures`, and the others still run. */
export function runRules(
  rules: readonly Rule[],
  db: Db,
  severityOf: (rule: Rule, reported: Severity) => Severity,
  failures: RuleFailures,
): Detection[] {
  const raised = new Map<string, Raised>();
  for (const rule of rules) {
    const report: Reporter = (diagnostic) => {
      const { placed, span, identity } = place(diagnostic, db.get(knownNames));
      const severity = severityOf(rule, diagnostic.severity ?? rule.severity);
      // Hosts and inventories share variables, so many models can report one fault.
      const key = [rule.id, placed.file, span.start, placed.message].join('\0');
      const known = raised.get(key);
      if (!known || rank(severity) < rank(known.severity))
        raised.set(key, {
          rule,
          severity,
          placed,
          identity,
          source: span.file,
          explains: diagnostic.explains,
          proposal: diagnostic.fix,
          instances: diagnostic.instances,
        });
    };
    const attempt = (work: () => void): void => {
      try {
        work();
      } catch (error) {
        failures.add(rule, error);
      }
    };
    attempt(() => {
      for (const model of db.get(rule.on as Query<readonly unknown[]>)) attempt(() => rule.check(model, report));
    });
  }
  return fingerprint(
    withoutRepeats(withoutExplained([...raised.values()])).sort((left, right) => byPlace(left.placed, right.placed)),
  );
}

function rank(severity: Severity): number {
  return SEVERITIES.indexOf(severity);
}

function byPlace(left: Placed, right: Placed): number {
  return (
    compareText(left.file, right.file) ||
    left.line - right.line ||
    left.column - right.column ||
    compareText(left.message, right.message)
  );
}

export function worstFirst(left: Finding, right: Finding): number {
  return rank(left.severity) - rank(right.severity) || byPlace(left, right);
}

function withoutRepeats(raised: readonly Raised[]): Raised[] {
  const keyOf = (id: string, { file, line }: Placed): string => `${id}\0${file}\0${line}`;
  const superseded = new Set(
    raised.flatMap(({ rule, placed }) => rule.supersedes?.map((id) => keyOf(id, placed)) ?? []),
  );
  return raised.filter(({ rule, placed }) => !superseded.has(keyOf(rule.id, placed)));
}

/** Posted comments and SARIF alerts are recognised by this, so what goes into it must never change. */
function fingerprint(raised: readonly Raised[]): Detection[] {
  const occurrences = new Map<string, number>();
  return raised.map(({ proposal, rule, severity, placed, source, identity, instances }) => {
    const subject = [rule.id, placed.file, identity].join('\0');
    const occurrence = occurrences.get(subject) ?? 0;
    occurrences.set(subject, occurrence + 1);
    const digest = createHash('sha256').update(`${subject}\0${occurrence}`).digest('hex').slice(0, 32);
    const url = manualEntryOf(rule);
    return {
      source,
      identity,
      proposal,
      instances,
      finding: { rule: rule.id, severity, ...placed, ...(url && { url }), fingerprint: digest },
    };
  });
}
