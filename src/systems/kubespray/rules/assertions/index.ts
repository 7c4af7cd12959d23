import type { Rule } from '../../../../finding/rule.js';

export const assertionRules: readonly Rule[] = [];
