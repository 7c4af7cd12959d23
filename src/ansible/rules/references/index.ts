import type { Rule } from '../../../core/rule.js';
import delegatedToGroup from './delegated-to-group.js';
import importCycle from './import-cycle.js';
import missingFile from './missing-file.js';
import missingHandler from './missing-handler.js';
import missingRole from './missing-role.js';
import missingVarsFile from './missing-vars-file.js';
import playLosesHosts from './play-loses-hosts.js';
import repeatedRole from './repeated-role.js';
import unknownGroup from './unknown-group.js';
import unknownHost from './unknown-host.js';

/** Rules on names in plays, roles and templates that point at nothing. */
export const referenceRules: readonly Rule[] = [
  delegatedToGroup,
  importCycle,
  missingFile,
  missingHandler,
  missingRole,
  missingVarsFile,
  playLosesHosts,
  repeatedRole,
  unknownGroup,
  unknownHost,
];
