import type { Rule } from '../../../core/rule.js';
import duplicateObject from './duplicate-object.js';
import prunedData from './pruned-data.js';

export const rules: readonly Rule[] = [duplicateObject, prunedData];
