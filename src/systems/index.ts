import { ansible } from './ansible/index.js';
import type { System } from './system.js';

/** In the order that their stages run: a system comes after those that it builds on. */
export const systems: readonly System[] = [ansible];
