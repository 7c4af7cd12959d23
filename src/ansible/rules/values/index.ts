import type { Rule } from '../../../core/rule.js';
import malformedConfig from '../delivered/malformed-config.js';
import closedDirectory from './closed-directory.js';
import copiedHostValue from './copied-host-value.js';
import copiedTask from './copied-task.js';
import decimalMode from './decimal-mode.js';
import duplicateItem from './duplicate-item.js';
import gatewayOutsideNetwork from './gateway-outside-network.js';
import malformedValue from './malformed-value.js';
import misspeltName from './misspelt-name.js';
import unmatchedLine from './unmatched-line.js';
import wrongPath from './wrong-path.js';

/** Rules on values whose name or neighbours show what they must be. */
export const valueRules: readonly Rule[] = [
  closedDirectory,
  copiedHostValue,
  copiedTask,
  decimalMode,
  duplicateItem,
  gatewayOutsideNetwork,
  malformedConfig,
  malformedValue,
  misspeltName,
  unmatchedLine,
  wrongPath,
];
