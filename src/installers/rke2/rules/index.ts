import type { Rule } from '../../../core/rule.js';
import pluginChoice from './plugin-choice.js';
import profile from './profile.js';

export const rules: readonly Rule[] = [pluginChoice, profile];
