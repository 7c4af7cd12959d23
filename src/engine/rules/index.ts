import type { Rule } from '../../core/rule.js';
import clusterVanished from './cluster-vanished.js';
import commentInValue from './comment-in-value.js';
import fileLost from './file-lost.js';
import installerMismatch from './installer-mismatch.js';
import stillUnreadable from './still-unreadable.js';
import unknownRelease from './unknown-release.js';
import unusedIgnore from './unused-ignore.js';
import unusedPolicy from './unused-policy.js';

/** The rules about the check itself. */
export const engineRules: readonly Rule[] = [
  clusterVanished,
  commentInValue,
  fileLost,
  installerMismatch,
  stillUnreadable,
  unknownRelease,
  unusedIgnore,
  unusedPolicy,
];
