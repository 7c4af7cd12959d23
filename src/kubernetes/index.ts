import type { System } from '../repo/system.js';
import { configMaps } from './config-map.js';
import { rules } from './rules/index.js';

export { configMaps, type ConfigMap } from './config-map.js';
export { configMapWith } from './examples.js';
export { isKustomized, isLeftOut, isPatch, isUnlisted, withLayers, type Layered } from './kustomize.js';
export { retagsKubeVip, turnsOnStrictArp, usesSuperAdmin } from './later-edits.js';
export { declaresKind, loadManifests, mayHoldManifests, reportProblems, type ManifestOwner } from './loading.js';
export { manifestsIn, type Manifest, type Manifests } from './manifest.js';
export { isAddressToken, isStandIn, isTemplate } from './templating.js';

export const kubernetes: System = { name: 'kubernetes', rules, reads: [configMaps] };
