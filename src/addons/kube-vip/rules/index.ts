import type { Rule } from '../../../core/rule.js';
import configmapLocation from './configmap-location.js';
import ignoredOption from './ignored-option.js';
import invalidAddress from './invalid-address.js';
import misleadingPool from './misleading-pool.js';
import missingKey from './missing-key.js';
import noAddresses from './no-addresses.js';
import overlappingPools from './overlapping-pools.js';
import prefixLength from './prefix-length.js';
import unknownKey from './unknown-key.js';
import unusedRange from './unused-range.js';

export const rules: readonly Rule[] = [
  configmapLocation,
  ignoredOption,
  invalidAddress,
  misleadingPool,
  missingKey,
  noAddresses,
  overlappingPools,
  prefixLength,
  unknownKey,
  unusedRange,
];
