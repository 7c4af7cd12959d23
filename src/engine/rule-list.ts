import { changeRules } from '../cluster/change-rules/index.js';
import { clusterRules } from '../cluster/rules/index.js';
import type { Rule } from '../core/rule.js';
import { UsageError } from '../core/usage-error.js';
import { quote } from '../core/wording.js';
import { syntaxRules } from '../repo/rules/index.js';
import { systems } from '../systems.js';
import { guarded } from './custom-rule.js';
import { MANUAL } from './home.js';
import { engineRules } from './rules/index.js';

export const builtInRules: readonly Rule[] = [
  ...new Set([
    ...syntaxRules,
    ...systems.flatMap((system) => system.rules),
    ...clusterRules,
    ...changeRules,
    ...engineRules,
  ]),
];

const builtIn = new Set(builtInRules);

export const isBuiltIn = (rule: Rule): boolean => builtIn.has(rule);

/** The rule reference has a page for each area and a heading for each rule. */
export function manualEntryOf(rule: Rule): string | undefined {
  const [area = '', name = ''] = rule.id.split('/');
  return isBuiltIn(rule) ? `${MANUAL}/rules/${area}.md#${area}${name}` : undefined;
}

/** The built-in rules and the caller's. */
export function withCustomRules(custom: readonly Rule[]): Rule[] {
  const rules = [...builtInRules, ...custom.map(guarded)];
  const ids = new Set<string>();
  for (const { id } of rules) {
    if (ids.has(id)) throw new UsageError(`There are two rules with the id ${quote(id)}.`);
    ids.add(id);
  }
  return rules;
}
