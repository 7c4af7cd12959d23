import type { Rule } from '../../../core/rule.js';
import chartName from './chart-name.js';
import dependencyCycle from './dependency-cycle.js';
import duration from './duration.js';
import literalVariable from './literal-variable.js';
import missingDecryption from './missing-decryption.js';
import missingDependency from './missing-dependency.js';
import missingNamespace from './missing-namespace.js';
import missingObject from './missing-object.js';
import missingPath from './missing-path.js';
import missingSettings from './missing-settings.js';
import missingSource from './missing-source.js';
import missingValues from './missing-values.js';
import sourceAddress from './source-address.js';
import substitutedType from './substituted-type.js';
import unreached from './unreached.js';
import unservedVersion from './unserved-version.js';
import unsetVariable from './unset-variable.js';
import variableForm from './variable-form.js';
import variableName from './variable-name.js';

export const rules: readonly Rule[] = [
  chartName,
  dependencyCycle,
  duration,
  literalVariable,
  missingDecryption,
  missingDependency,
  missingNamespace,
  missingObject,
  missingPath,
  missingSettings,
  missingSource,
  missingValues,
  sourceAddress,
  substitutedType,
  unreached,
  unservedVersion,
  unsetVariable,
  variableForm,
  variableName,
];
