import { fragments } from '../../cluster/fragment.js';
import { likeApiGroup, likeCommonObject, likeKind } from '../../kubernetes/lookalikes.js';
import { knownAnnotations } from '../../kubernetes/references/annotations.js';
import { groupsCheckedElsewhere } from '../../kubernetes/shapes/index.js';
import { lookalikes } from '../../repo/lookalikes.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { poolFragments } from './parts.js';
import { rules } from './rules/index.js';
import { requests } from './services.js';

export { addMetallbPools, type PoolSource } from './pool.js';

export const metallb: System = {
  name: 'metallb',
  rules,
  supplies: [
    supply(knownAnnotations, () =>
      ['metallb.io', 'metallb.universe.tf'].map((prefix) => ({
        [prefix]: 'loadBalancerIPs address-pool allow-shared-ip',
      })),
    ),
    supply(groupsCheckedElsewhere, () => ['metallb.io']),
    supply(lookalikes, () => [
      likeApiGroup('metallb.io'),
      likeKind('IPAddressPool|L2Advertisement'),
      likeCommonObject('Service', /loadBalancerIP|\/address-pool/i, ['metallb.io/address-pool']),
    ]),
    supply(fragments, (db) => db.get(poolFragments)),
  ],
  reads: [requests],
};
