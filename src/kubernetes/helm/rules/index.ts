import type { Rule } from '../../../core/rule.js';
import appTemplateReference from './app-template-reference.js';
import appTemplateValues from './app-template-values.js';
import chartFile from './chart-file.js';
import ignoredKey from './ignored-key.js';
import valueType from './value-type.js';
import valuesSchema from './values-schema.js';

export const rules: readonly Rule[] = [
  appTemplateReference,
  appTemplateValues,
  chartFile,
  ignoredKey,
  valueType,
  valuesSchema,
];
