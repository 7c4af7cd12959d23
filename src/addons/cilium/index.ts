import { lastingSettings } from '../../cluster/add-ons.js';
import { fragments } from '../../cluster/fragment.js';
import { knownAnnotations } from '../../kubernetes/references/annotations.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { installFragments, installs, lastingSettingsOf } from './install.js';
import { lastingPools, poolFragments, poolSets } from './pools.js';
import { requestFragments } from './requests.js';
import apiAddress from './rules/api-address.js';
import conflictingValues from './rules/conflicting-values.js';
import hostLimits from './rules/host-limits.js';
import invalidPool from './rules/invalid-pool.js';
import kubeProxy from './rules/kube-proxy.js';
import l2Announcement from './rules/l2-announcement.js';
import misplacedValues from './rules/misplaced-values.js';
import podRange from './rules/pod-range.js';
import removedValue from './rules/removed-value.js';
import requestedAddress from './rules/requested-address.js';
import values from './rules/values.js';

export const cilium: System = {
  name: 'cilium',
  rules: [
    apiAddress,
    conflictingValues,
    hostLimits,
    invalidPool,
    kubeProxy,
    l2Announcement,
    misplacedValues,
    podRange,
    removedValue,
    requestedAddress,
    values,
  ],
  supplies: [
    supply(knownAnnotations, () => [{ 'lbipam.cilium.io': 'ips sharing-key' }]),
    supply(fragments, (db) => [...installFragments(db), ...poolFragments(db), ...requestFragments(db)]),
    supply(lastingSettings, (db) => [
      ...db.get(installs).flatMap(lastingSettingsOf),
      ...db.get(poolSets).flatMap(lastingPools),
    ]),
  ],
};
