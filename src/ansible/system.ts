import type { System } from '../repo/system.js';
import { estates } from './discovery/estate.js';
import { readingRules } from './reading/rules/index.js';
import { ansibleRules } from './rules/index.js';

export const ansible: System = { name: 'ansible', rules: [...readingRules, ...ansibleRules], reads: [estates] };
