import { changeRules } from '../cluster/change-rules/index.js';
import { clusterRules } from '../cluster/rules/index.js';
import type { Rule } from '../finding/rule.js';
import { systems } from '../systems/index.js';

export const MANUAL = 'https://github.com/cluster-preflight/cluster-preflight/blob/v1/docs';

export const builtInRules: readonly Rule[] = [
  ...new Set([...systems.flatMap((system) => system.rules), ...clusterRules, ...changeRules]),
];

const builtIn = new Set(builtInRules);

/** The rule reference has a page for each area and a heading for each rule. */
export function manualEntryOf(rule: Rule): string | undefined {
  const [area = '', name = ''] = rule.id.split('/');
  return builtIn.has(rule) ? `${MANUAL}/rules/${area}.md#${area}${name}` : undefined;
}
