import type { Rule } from '../../finding/rule.js';

/** The rules that all clusters share. */
export const clusterRules: readonly Rule[] = [];
