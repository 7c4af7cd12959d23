import type { Rule } from '../../../core/rule.js';
import { buildRules } from './build-rules.js';
import empty from './empty.js';
import hashedName from './hashed-name.js';
import helmUnderFlux from './helm-under-flux.js';
import misnamedFile from './misnamed-file.js';
import unlisted from './unlisted.js';

export const rules: readonly Rule[] = [...buildRules, empty, hashedName, helmUnderFlux, misnamedFile, unlisted];
