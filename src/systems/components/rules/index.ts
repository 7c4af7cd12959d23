import type { Rule } from '../../../finding/rule.js';
import flagSyntax from './flag-syntax.js';
import removedFlag from './removed-flag.js';
import reservedLabel from './reserved-label.js';
import unmountedFile from './unmounted-file.js';

export const rules: readonly Rule[] = [flagSyntax, removedFlag, reservedLabel, unmountedFile];
