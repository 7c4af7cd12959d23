import type { Rule } from '../../core/rule.js';
import configmapData from './configmap-data.js';
import configmapDocument from './configmap-document.js';
import configmapDuplicateKey from './configmap-duplicate-key.js';
import configmapField from './configmap-field.js';
import configmapKey from './configmap-key.js';
import configmapName from './configmap-name.js';
import configmapValue from './configmap-value.js';

export const rules: readonly Rule[] = [
  configmapData,
  configmapDocument,
  configmapDuplicateKey,
  configmapField,
  configmapKey,
  configmapName,
  configmapValue,
];
