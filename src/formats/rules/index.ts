import type { Rule } from '../../finding/rule.js';
import pastedCharacter from './pasted-character.js';
import { problemRules } from './problem-rules.js';

export { checkedFiles } from './pasted-character.js';

export const syntaxRules: readonly Rule[] = [...problemRules, pastedCharacter];
