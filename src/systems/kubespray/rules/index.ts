import type { Rule } from '../../../finding/rule.js';

export const rules: readonly Rule[] = [];
