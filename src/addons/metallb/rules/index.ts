import type { Rule } from '../../../core/rule.js';
import addressOutsidePools from './address-outside-pools.js';
import aggregationLength from './aggregation-length.js';
import bfdProfile from './bfd-profile.js';
import duplicateName from './duplicate-name.js';
import duplicatePool from './duplicate-pool.js';
import invalidAddress from './invalid-address.js';
import invalidCommunity from './invalid-community.js';
import invalidPeer from './invalid-peer.js';
import legacyFormat from './legacy-format.js';
import mixedNamespaces from './mixed-namespaces.js';
import overlappingAddresses from './overlapping-addresses.js';
import servicePool from './service-pool.js';
import sharedAddress from './shared-address.js';
import unadvertisedPool from './unadvertised-pool.js';
import schemaRules from './schema.js';
import unknownKind from './unknown-kind.js';
import unknownPool from './unknown-pool.js';

export const rules: readonly Rule[] = [
  addressOutsidePools,
  aggregationLength,
  bfdProfile,
  duplicateName,
  duplicatePool,
  invalidAddress,
  invalidCommunity,
  invalidPeer,
  legacyFormat,
  mixedNamespaces,
  overlappingAddresses,
  servicePool,
  sharedAddress,
  unadvertisedPool,
  ...schemaRules,
  unknownKind,
  unknownPool,
];
