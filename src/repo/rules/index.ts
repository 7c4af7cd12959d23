import type { Rule } from '../../core/rule.js';
import pastedCharacter from './pasted-character.js';
import { problemRules } from './problem-rules.js';

export const syntaxRules: readonly Rule[] = [...problemRules, pastedCharacter];
