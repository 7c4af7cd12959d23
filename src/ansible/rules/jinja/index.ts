import type { Rule } from '../../../core/rule.js';
import bareLoopVariable from './bare-loop-variable.js';
import constantCondition from './constant-condition.js';
import finalNewline from './final-newline.js';
import impossibleFact from './impossible-fact.js';
import invalidCondition from './invalid-condition.js';
import invalidOperation from './invalid-operation.js';
import misreadResult from './misread-result.js';
import missingBrace from './missing-brace.js';
import nestedBraces from './nested-braces.js';
import refusedCondition from './refused-condition.js';
import unbracedExpression from './unbraced-expression.js';
import unknownFilter from './unknown-filter.js';
import unusedItem from './unused-item.js';
import wholeItem from './whole-item.js';
import wrongLoopSource from './wrong-loop-source.js';

/** Rules on the expressions and conditions of tasks, variables and templates. */
export const jinjaRules: readonly Rule[] = [
  bareLoopVariable,
  constantCondition,
  finalNewline,
  impossibleFact,
  invalidCondition,
  invalidOperation,
  misreadResult,
  missingBrace,
  nestedBraces,
  refusedCondition,
  unbracedExpression,
  unknownFilter,
  unusedItem,
  wholeItem,
  wrongLoopSource,
];
