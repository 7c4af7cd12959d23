import type { Rule } from '../../../core/rule.js';
import invalidSyntax from './invalid-syntax.js';
import limit from './limit.js';
import missingIndent from './missing-indent.js';
import notIterable from './not-iterable.js';
import referenceCycle from './reference-cycle.js';
import unclosed from './unclosed.js';

export const rules: readonly Rule[] = [unclosed, invalidSyntax, referenceCycle, notIterable, missingIndent, limit];
