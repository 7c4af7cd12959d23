import { changes } from '../cluster/cluster.js';
import type { Rule } from '../finding/rule.js';
import type { Subject } from '../finding/subject.js';
import { Comparison } from './compare/comparison.js';
import { findExisting } from './compare/match.js';
import { blindSpots, lostFiles, vanishedClusters } from './compare/subjects.js';
import type { Settings } from './config/settings.js';
import type { Analysis } from './context.js';
import type { FailedRule } from './report.js';
import { RuleFailures } from './rule-failures.js';
import { runRules, type Detection } from './run-rules.js';
import { isOnStandIn } from './stand-ins.js';
import { ignoreCommentsIn, type IgnoreComment } from './suppress/comments.js';
import { idleIgnores, ignoreComments, Suppressor, type Suppressed } from './suppress/suppress.js';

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
  readonly head: Analysis;
  readonly base: Analysis | undefined;
  readonly settings: Settings;
  readonly honours: (comment: IgnoreComment) => boolean;
  readonly scope: 'new' | 'all';
}

const NEED_BASE = new Set<Subject<unknown>>([changes, vanishedClusters, lostFiles, blindSpots]);

function needsBase(rule: Rule): boolean {
  const on = rule.on.narrows?.of ?? rule.on;
  return on.pairs !== undefined || NEED_BASE.has(on);
}

export function commentsOf({ checkedFiles, workspace }: Analysis): IgnoreComment[] {
  return [...checkedFiles.keys()].flatMap((path) => {
    const file = workspace.read(path);
    return file ? ignoreCommentsIn(file) : [];
  });
}

/** The findings of one revision by itself. */
function examine(
  analysis: Analysis,
  rules: readonly Rule[],
  settings: Settings,
  suppressor: Suppressor,
  failures: RuleFailures,
): Detection[] {
  const comments = commentsOf(analysis);
  const modelsOf = (subject: Subject<unknown>): readonly unknown[] => {
    if (subject === idleIgnores)
      return suppressor.idle(
        comments,
        rules.map(({ id }) => id).filter((id) => !failures.has(id)),
      );
    return subject === ignoreComments ? comments : analysis.all(subject);
  };
  // Only when the other rules have run is it known which ignores were of no use.
  const stages = [rules.filter(({ on }) => on !== idleIgnores), rules.filter(({ on }) => on === idleIgnores)];
  return stages
    .flatMap((stage) => suppressor.filter(runRules(stage, modelsOf, settings.severityOf, failures)))
    .filter((detection) => !isOnStandIn(detection, analysis.workspace));
}

/** Stage 5: runs the rules, then suppresses and compares with the base. */
export function judge({ head, base, settings, honours, scope }: Case): Judgement {
  const suppressor = new Suppressor(settings, honours);
  const rules = settings.rules.filter((rule) => !needsBase(rule));
  const failures = new RuleFailures();
  const found = examine(head, rules, settings, suppressor, failures);
  if (!base)
    return {
      fresh: found,
      existing: [],
      suppressed: suppressor.suppressed,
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
  const existing = findExisting({ before: old, after: found }, comparison.pairing.pairs, { before: base, after: head });
  comparison.findBlindSpots(existing);
  const dangers = suppressor.filter(
    runRules(settings.rules.filter(needsBase), (subject) => comparison.all(subject), settings.severityOf, failures),
  );
  return {
    fresh: [...found.filter((detection) => !existing.has(detection)), ...dangers],
    existing: [...existing],
    suppressed: suppressor.suppressed,
    comparison,
    failedRules: failures.all,
  };
}
