import type { Rule } from '../../../core/rule.js';
import missingKey from './missing-key.js';
import overriddenByRole from './overridden-by-role.js';
import removedVariable from './removed-variable.js';
import undefinedVariable from './undefined-variable.js';
import unreadVariable from './unread-variable.js';

/** Rules on the variables that plays read, for each of their hosts. */
export const variableRules: readonly Rule[] = [
  missingKey,
  overriddenByRole,
  removedVariable,
  undefinedVariable,
  unreadVariable,
];
