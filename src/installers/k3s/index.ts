import { K3S } from './k3s.js';
import { rules } from './rules/index.js';
import { defineSystem } from './system.js';

// What RKE2 builds on.
export { isSet, knownParts, partsOf, settingOf } from './node.js';
export { hostsWith, membersOfGroups, switchOfVariable, textOfVariable, type Playbooks } from './playbooks.js';
export { subjectsOf } from './models.js';
export { optionsOf, type Product } from './product.js';
export { faultIn, having, lacking } from './releases.js';
export { configExample } from './rules/examples.js';
export { defineSystem, K3S };

export const k3s = defineSystem(K3S, rules);
