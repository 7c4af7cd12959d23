import type { Rule } from '../../../core/rule.js';
import conflictingActions from './conflicting-actions.js';
import conflictingArguments from './conflicting-arguments.js';
import invalidArgument from './invalid-argument.js';
import invalidKeyword from './invalid-keyword.js';
import invalidRequirement from './invalid-requirement.js';
import invalidRoleMeta from './invalid-role-meta.js';
import keywordAsArgument from './keyword-as-argument.js';
import keywordAsParameter from './keyword-as-parameter.js';
import keywordInItem from './keyword-in-item.js';
import missingArgument from './missing-argument.js';
import roleArgument from './role-argument.js';
import roleVariablesShape from './role-variables-shape.js';
import unbalancedQuotes from './unbalanced-quotes.js';
import unknownArgument from './unknown-argument.js';
import unknownKeyword from './unknown-keyword.js';
import unknownModule from './unknown-module.js';
import wrongShape from './wrong-shape.js';

/** Rules on the keywords and arguments of plays, tasks, roles and requirements. */
export const shapeRules: readonly Rule[] = [
  conflictingActions,
  conflictingArguments,
  invalidArgument,
  invalidKeyword,
  invalidRequirement,
  invalidRoleMeta,
  keywordAsArgument,
  keywordAsParameter,
  keywordInItem,
  missingArgument,
  roleArgument,
  roleVariablesShape,
  unbalancedQuotes,
  unknownArgument,
  unknownKeyword,
  unknownModule,
  wrongShape,
];
