import { lastingSettings } from '../../cluster/add-ons.js';
import { attachedTo } from '../../cluster/attachment.js';
import { fragments } from '../../cluster/fragment.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { calicoFragments, calicoInstallations, lastingPools } from './installations.js';
import poolOutsidePodRange from './rules/pool-outside-pod-range.js';

export const calico: System = {
  name: 'calico',
  rules: [poolOutsidePodRange],
  supplies: [
    supply(fragments, (db) => db.get(calicoFragments)),
    supply(lastingSettings, (db) =>
      db
        .get(calicoFragments)
        .flatMap((fragment) =>
          attachedTo(fragment, calicoInstallations).flatMap((each) => lastingPools(fragment.path, each)),
        ),
    ),
  ],
};
