import { lookalikes } from '../repo/lookalikes.js';
import type { System } from '../repo/system.js';
import { supply } from '../workspace/query.js';
import { configMaps } from './config-map.js';
import { likeCommonObject } from './lookalikes.js';
import { rules } from './rules/index.js';

export { appliedForms, asApplied, generatedVersions, type Applied } from './applied.js';
export { configMaps } from './config-map.js';
export { configMapWith } from './examples.js';
export { isKustomized, isLeftOut, isPatch, isUnlisted, withLayers, type Layered } from './kustomize/layers.js';
export { retagsKubeVip, turnsOnStrictArp } from './later-edits.js';
export { declaresKind, loadManifests, reportProblems, type ManifestOwner } from './loading.js';
export { manifestsIn, type Manifest } from './manifest.js';
export { isTemplate } from './templating.js';

export const kubernetes: System = {
  name: 'kubernetes',
  rules,
  supplies: [supply(lookalikes, () => [likeCommonObject('ConfigMap')])],
  reads: [configMaps],
};
