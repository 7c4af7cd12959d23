import { firmClaims } from '../../ansible/discovery/registry.js';
import { groupNames } from '../../ansible/installer-groups.js';
import { fragments } from '../../cluster/fragment.js';
import { vendoredCopies } from '../../repo/scope.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { deployments, INSTALLER, sampleInventories } from './deployment.js';
import { fragmentsOf } from './fragment.js';
import { VIYA4 } from './release.js';
import { rules } from './rules/index.js';
import { vendoredIn } from './upstream.js';

export const viya4: System = {
  name: INSTALLER,
  installers: [INSTALLER],
  coverage: { [INSTALLER]: VIYA4 },
  rules,
  supplies: [
    supply(groupNames, () => [
      { telling: /^k8s[_-](?:control_plane|node)$/, controlPlane: /^k8s[_-](?:control|master)/ },
    ]),
    supply(vendoredCopies, (db) => [vendoredIn(db)]),
    supply(firmClaims, (db) => db.get(deployments).flatMap(({ claim }) => claim ?? [])),
    supply(fragments, (db) => db.get(deployments).flatMap((deployment) => fragmentsOf(db, deployment))),
  ],
  reads: [sampleInventories],
};
