import { explainedNodes } from '../../cluster/explained-nodes.js';
import { fragments } from '../../cluster/fragment.js';
import { upgraders } from '../../cluster/upgrade.js';
import { components } from '../../kubernetes/components/index.js';
import { lookalikes } from '../../repo/lookalikes.js';
import { vendoredCopies } from '../../repo/scope.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { componentsOf } from './components.js';
import { explainedNodesOf } from './explain.js';
import { fragmentsOf } from './fragment.js';
import { machines, projects } from './projects.js';
import { TALOS } from './releases.js';
import { rules } from './rules/index.js';
import { secretsFiles } from './secrets.js';
import { oldTalconfigs } from './sources/old-copies.js';
import { isDamagedPatch } from './sources/recognise.js';
import { TALCONFIG_NAME } from './sources/talhelper.js';
import { TOPF_NAME } from './sources/topf.js';
import { upgrader } from './upgrade.js';

export const talos: System = {
  name: 'talos',
  installers: ['talos'],
  coverage: { talos: TALOS },
  rules,
  reads: [secretsFiles],
  supplies: [
    supply(vendoredCopies, (db) => [oldTalconfigs(db)]),
    supply(upgraders, () => [upgrader]),
    supply(lookalikes, () => [
      { name: TALCONFIG_NAME },
      { name: TOPF_NAME },
      {
        signs: [
          /^(?:machine|cluster):/m,
          /^ {2,4}(?:kubelet|install|sysctls|inlineManifests|allowSchedulingOnControlPlanes):/m,
        ],
      },
      { isDamaged: isDamagedPatch },
      { signs: [/^apiVersion: *v1alpha1\s*$/im] },
    ]),
    supply(fragments, (db) => fragmentsOf(db.get(projects))),
    supply(explainedNodes, (db) => db.get(projects).flatMap(explainedNodesOf)),
    supply(components, (db) => db.get(machines).flatMap(componentsOf)),
  ],
};
