import { defineSystem } from '../k3s/index.js';
import { RKE2 } from './rke2.js';
import { rules } from './rules/index.js';

export const rke2 = defineSystem(RKE2, rules);
