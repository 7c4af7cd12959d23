import type { Rule } from '../../../finding/rule.js';
import { assertionRules } from './assertions/index.js';

export const rules: readonly Rule[] = [...assertionRules];
