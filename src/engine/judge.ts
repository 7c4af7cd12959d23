import type { Rule } from '../core/rule.js';
import { Database } from '../workspace/database.js';
import type { Db } from '../workspace/query.js';
import { Comparison } from './compare/comparison.js';
import { findExisting } from './compare/match.js';
import { blindSpots } from './compare/subjects.js';
import type { Settings } from './config/settings.js';
import type { Detection } from './detection.js';
import { withFixesVetted } from './fix-safety/index.js';
import type { FailedRule } from './report.js';
import { RuleFailures } from './rule-failures.js';
import { runRules } from './run-rules.js';
import { editsUnder, makesEdit, type ScriptEdit } from './script-edits.js';
import type { IgnoreComment } from './suppress/comments.js';
import { idleIgnores, ignoreComments, Suppressor, type Suppressed } from './suppress/suppress.js';
import { withUnusedLowered } from './unused.js';

export interface Judgement {
  /** What is reported. */
  readonly fresh: readonly Detection[];
  /** What the base had too. */
  readonly existing: readonly Detection[];
  readonly suppressed: readonly Suppressed[];
  readonly comparison: Comparison | undefined;
  readonly failedRules: readonly FailedRule[];
}

export interface Case {
  readonly head: Database;
  readonly base: Database | undefined;
  readonly settings: Settings;
  readonly honours: (comment: IgnoreComment) => boolean;
  /** Only the edits that the base's scripts make too may make a value unknown. */
  readonly onlyOldEdits: boolean;
  readonly scope: 'new' | 'all';
}

export function needsBase(on: Rule['on']): boolean {
  return 'needsBase' in on;
}

/** The findings of one revision by itself. */
function examine(
  db: Database,
  rules: readonly Rule[],
  settings: Settings,
  suppressor: Suppressor,
  failures: RuleFailures,
): Detection[] {
  const run = (batch: readonly Rule[]): Detection[] =>
    suppressor.filter(runRules(batch, db, settings.severityOf, failures));
  const found = run(rules.filter(({ on }) => on !== idleIgnores));
  // Only when the other rules have run is it known which ignores were of no use.
  const ran = rules.map(({ id }) => id).filter((id) => !failures.has(id));
  db.set(idleIgnores, suppressor.idle(db.get(ignoreComments), ran));
  return [...found, ...run(rules.filter(({ on }) => on === idleIgnores))];
}

/** Sets apart the findings on text that a script replaces, by an edit that `counts`. */
function withoutEdited(
  detections: readonly Detection[],
  db: Db,
  counts: (edit: ScriptEdit) => boolean = () => true,
): { kept: Detection[]; edited: Suppressed[] } {
  const kept: Detection[] = [];
  const edited: Suppressed[] = [];
  for (const detection of detections) {
    const edit = editsUnder(detection, db).find(counts);
    if (!edit) kept.push(detection);
    else {
      const reason = `${edit.by.program} replaces the value, at ${edit.by.file}:${edit.by.line}`;
      edited.push({ ...detection, reason, comment: undefined, edit });
    }
  }
  return { kept, edited };
}

/** Runs the rules, then suppresses and compares with the base. */
export function judge({ head, base, settings, honours, onlyOldEdits, scope }: Case): Judgement {
  const suppressor = new Suppressor(settings, honours);
  const rules = settings.rules.filter(({ on }) => !needsBase(on));
  const failures = new RuleFailures();
  const counts = (edit: ScriptEdit): boolean => !onlyOldEdits || !base || makesEdit(base, edit);
  const { kept, edited } = withoutEdited(examine(head, rules, settings, suppressor, failures), head, counts);
  const found = withFixesVetted(kept, head);
  if (!base)
    return {
      // In a change, a new fault in such code is somebody's work in hand, so only an audit lowers it.
      fresh: withUnusedLowered(found, head, settings),
      existing: [],
      suppressed: [...suppressor.suppressed, ...edited],
      comparison: undefined,
      failedRules: failures.all,
    };

  const comparison = new Comparison({ before: base, after: head });
  // The base matters only for excusing the head's findings, so only their rules need run on it.
  const fired = new Set(scope === 'all' ? [] : found.map(({ finding }) => finding.rule));
  const all = rules.some(({ id, on }) => on === idleIgnores && fired.has(id));
  const old = examine(
    base,
    rules.filter(({ id }) => all || fired.has(id)),
    settings,
    new Suppressor(settings, () => true),
    failures,
  );
  const existing = findExisting({ before: withoutEdited(old, base).kept, after: found }, comparison.pairing.pairs, {
    before: base,
    after: head,
  });
  head.set(blindSpots, comparison.findBlindSpots(existing));
  const dangers = suppressor.filter(
    runRules(
      settings.rules.filter(({ on }) => needsBase(on)),
      head,
      settings.severityOf,
      failures,
    ),
  );
  return {
    fresh: [...found.filter((detection) => !existing.has(detection)), ...withFixesVetted(dangers, head)],
    existing: [...existing],
    suppressed: [...suppressor.suppressed, ...edited],
    comparison,
    failedRules: failures.all,
  };
}
