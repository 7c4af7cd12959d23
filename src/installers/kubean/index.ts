import { embeddedInventories, firmClaims } from '../../ansible/discovery/registry.js';
import { upgraders } from '../../cluster/upgrade.js';
import { likeApiGroup } from '../../kubernetes/lookalikes.js';
import { groupsCheckedElsewhere } from '../../kubernetes/shapes/index.js';
import { lookalikes } from '../../repo/lookalikes.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { installations, KUBEAN } from '../kubespray/index.js';
import { kubeanClusters, linked } from './linking.js';
import { rules } from './rules/index.js';
import { upgrader } from './upgrade.js';

export const kubean: System = {
  name: 'kubean',
  installers: ['kubean'],
  coverage: { kubean: KUBEAN },
  rules,
  supplies: [
    supply(upgraders, () => [upgrader]),
    supply(groupsCheckedElsewhere, () => ['kubean.io']),
    supply(lookalikes, () => [likeApiGroup('kubean.io')]),
    supply(embeddedInventories, (db) => db.get(linked).inventories),
    supply(firmClaims, (db) => db.get(kubeanClusters).map(({ claim }) => claim)),
    supply(installations, (db) => db.get(kubeanClusters).map(({ kubespray }) => kubespray.installation)),
  ],
};
