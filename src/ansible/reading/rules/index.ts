import type { Rule } from '../../../core/rule.js';
import emptyRange from './empty-range.js';
import ignoredIniFile from './ignored-ini-file.js';
import invalidGroupName from './invalid-group-name.js';
import lostPort from './lost-port.js';
import mangledIniValue from './mangled-ini-value.js';
import misplacedKey from './misplaced-key.js';
import missingColons from './missing-colons.js';
import oddHostName from './odd-host-name.js';
import phantomHost from './phantom-host.js';
import retypedIniValue from './retyped-ini-value.js';
import strayFile from './stray-file.js';
import unlistedHostvars from './unlisted-hostvars.js';
import { refusalRules } from './refusal-rules.js';

/** What Ansible refuses, and the mistakes that show only while a source is read. */
export const readingRules: readonly Rule[] = [
  ...refusalRules,
  emptyRange,
  ignoredIniFile,
  invalidGroupName,
  lostPort,
  mangledIniValue,
  misplacedKey,
  missingColons,
  oddHostName,
  phantomHost,
  retypedIniValue,
  strayFile,
  unlistedHostvars,
];
