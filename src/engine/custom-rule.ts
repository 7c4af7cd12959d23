import { SEVERITIES } from '../core/finding.js';
import type { Rule } from '../core/rule.js';
import { listOf, quote } from '../core/wording.js';
import { UsageError } from '../core/usage-error.js';
import { changes, clusters, fleet, inventories } from './public-subjects.js';

const SUBJECTS: readonly unknown[] = [inventories, clusters, changes, fleet];

/** A caller's rule, which may come from plain JavaScript. Each mistake refused here would make a rule that never fires. */
export function guarded(rule: Rule): Rule {
  const { id } = rule;
  if (!/^[a-z\d-]+\/[a-z\d-]+$/.test(id))
    throw new UsageError(`The rule id ${JSON.stringify(id)} is not of the form area/name.`);
  const refuse = (fault: string): never => {
    throw new UsageError(`The rule ${quote(id)} ${fault}.`);
  };
  const requireSeverity = (severity: string): void => {
    if (!SEVERITIES.some((known) => known === severity)) refuse(`needs the severity ${listOf(SEVERITIES, 'or')}`);
  };
  requireSeverity(rule.severity);
  if (!SUBJECTS.includes(rule.on)) refuse('must be "on" one of the exports inventories, clusters, changes and fleet');
  const check: (...args: Parameters<Rule['check']>) => unknown = rule.check.bind(rule);
  return {
    ...rule,
    check(model, report) {
      let result: unknown;
      try {
        result = check(model, (diagnostic) => {
          requireSeverity(diagnostic.severity ?? rule.severity);
          report(diagnostic);
        });
      } catch (cause) {
        if (cause instanceof UsageError) throw cause;
        throw new UsageError(`The rule ${quote(id)} threw ${String(cause)}`, { cause });
      }
      if (result instanceof Promise) refuse('has an async check, whose findings would come too late');
    },
  };
}
