import type { Rule } from '../../finding/rule.js';
import clusterVanished from './cluster-vanished.js';
import commentInValue from './comment-in-value.js';
import stillUnreadable from './still-unreadable.js';
import unusedIgnore from './unused-ignore.js';

/** The rules about the check itself. */
export const engineRules: readonly Rule[] = [clusterVanished, commentInValue, stillUnreadable, unusedIgnore];
