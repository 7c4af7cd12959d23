import type { Rule } from '../../../core/rule.js';
import copiedHostValue from './copied-host-value.js';
import decimalMode from './decimal-mode.js';
import duplicateItem from './duplicate-item.js';
import gatewayOutsideNetwork from './gateway-outside-network.js';
import malformedValue from './malformed-value.js';

/** Rules on values whose name or neighbours show what they must be. */
export const valueRules: readonly Rule[] = [
  copiedHostValue,
  decimalMode,
  duplicateItem,
  gatewayOutsideNetwork,
  malformedValue,
];
