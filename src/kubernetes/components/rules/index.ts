import type { Rule } from '../../../core/rule.js';
import flagSyntax from './flag-syntax.js';
import flagValue from './flag-value.js';
import lockedGate from './locked-gate.js';
import removedFlag from './removed-flag.js';
import removedGate from './removed-gate.js';
import reservedLabel from './reserved-label.js';
import unknownFlag from './unknown-flag.js';
import unmountedFile from './unmounted-file.js';

export const rules: readonly Rule[] = [
  flagSyntax,
  flagValue,
  lockedGate,
  removedFlag,
  removedGate,
  reservedLabel,
  unknownFlag,
  unmountedFile,
];
