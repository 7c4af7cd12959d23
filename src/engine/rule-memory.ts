import { memoize } from '../core/collections.js';
import type { Diagnostic } from '../core/diagnostic.js';
import type { Reporter, Rule } from '../core/rule.js';
import { defineInput } from '../workspace/query.js';

export type CheckModel = (rule: Rule, model: unknown, report: Reporter) => void;

/** How a rule is run on a model. */
export const modelChecker = defineInput<CheckModel>('model checker', (rule, model, report) =>
  rule.check(model, report),
);

const NONE: readonly Diagnostic[] = [];

/** Runs a rule once for each model. A rule sees nothing else, and a model is made anew when anything that it read changes. */
export function rememberingChecker(): CheckModel {
  const memoryOf = memoize<Rule, WeakMap<object, readonly Diagnostic[]>>(() => new WeakMap());
  return (rule, model, report) => {
    const isKey = typeof model === 'object' && model !== null;
    const known = isKey ? memoryOf(rule).get(model) : undefined;
    if (known) {
      for (const diagnostic of known) report(diagnostic);
      return;
    }
    const found: Diagnostic[] = [];
    rule.check(model, (diagnostic) => {
      found.push(diagnostic);
      report(diagnostic);
    });
    if (isKey) memoryOf(rule).set(model, found.length > 0 ? found : NONE);
  };
}
