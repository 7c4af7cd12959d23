import { helmReleases } from '../../kubernetes/helm/index.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { helmChartReleases } from './helm-charts.js';
import { K3S } from './k3s.js';
import { rules } from './rules/index.js';
import { defineSystem } from './system.js';

// What RKE2 builds on.
export { knownParts, partsOf, settingOf } from './node.js';
export { hostsWith, membersOfGroups, switchOfVariable, textOfVariable, type Playbooks } from './playbooks.js';
export { subjectsOf } from './models.js';
export { optionsOf, type Product } from './product.js';
export { faultIn, having, lacking } from './releases.js';
export { configExample } from './rules/examples.js';
export { defineSystem, K3S };

const shared = defineSystem(K3S, rules);

export const k3s: System = {
  ...shared,
  supplies: [...(shared.supplies ?? []), supply(helmReleases, helmChartReleases)],
};
