import type { Rule } from '../../../core/rule.js';
import applicationNamespace from './application-namespace.js';
import conflictingFields from './conflicting-fields.js';
import destination from './destination.js';
import incompleteSource from './incomplete-source.js';
import missingPath from './missing-path.js';
import missingRecurse from './missing-recurse.js';
import missingValues from './missing-values.js';
import project from './project.js';

export const rules: readonly Rule[] = [
  applicationNamespace,
  conflictingFields,
  destination,
  incompleteSource,
  missingPath,
  missingRecurse,
  missingValues,
  project,
];
