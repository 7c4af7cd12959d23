import type { Rule } from '../../../core/rule.js';
import appTemplateReference from './app-template-reference.js';
import appTemplateValues from './app-template-values.js';
import chartFile from './chart-file.js';
import chartMetadata from './chart-metadata.js';
import ignoredKey from './ignored-key.js';
import invalidValue from './invalid-value.js';
import mountWithoutVolume from './mount-without-volume.js';
import podSettings from './pod-settings.js';
import templateSyntax from './template-syntax.js';
import unreadValues from './unread-values.js';
import valueType from './value-type.js';
import valuesSchema from './values-schema.js';
import valuesSyntax from './values-syntax.js';

export const rules: readonly Rule[] = [
  appTemplateReference,
  appTemplateValues,
  chartFile,
  chartMetadata,
  ignoredKey,
  invalidValue,
  mountWithoutVolume,
  podSettings,
  templateSyntax,
  unreadValues,
  valueType,
  valuesSchema,
  valuesSyntax,
];
