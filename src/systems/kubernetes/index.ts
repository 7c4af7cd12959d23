import type { System } from '../system.js';
import { CONFIG_MAP_OWNER, configMaps, isReleaseBundle } from './config-map.js';
import { assembleFlannel } from './flannel.js';
import { isKustomized, isPatch } from './kustomize.js';
import { loadManifests, mayHoldManifests } from './loading.js';
import { rules } from './rules/index.js';

export { configMaps, type ConfigMap } from './config-map.js';
export { configMapWith } from './examples.js';
export { flannelConfigs } from './flannel.js';
export { isKustomized, isLeftOut, isPatch, isUnlisted, withLayers, type Layered } from './kustomize.js';
export { retagsKubeVip, turnsOnStrictArp, usesSuperAdmin } from './later-edits.js';
export { declaresKind, loadManifests, mayHoldManifests, reportProblems, type ManifestOwner } from './loading.js';
export { manifestsIn, type Manifest, type Manifests } from './manifest.js';
export { isAddressToken, isStandIn, isTemplate } from './templating.js';

export const kubernetes: System = {
  name: 'kubernetes',
  rules,
  recognises: (file) => mayHoldManifests(file) && CONFIG_MAP_OWNER.isOwn(file.text),
  load(files, context) {
    const { workspace } = context;
    const releases = new Set(files.filter(isReleaseBundle));
    for (const { path } of releases)
      context.skipped(path, "it defines custom resources, so it is taken for another project's release");
    for (const file of files.filter((candidate) => !releases.has(candidate)))
      for (const manifest of loadManifests(file, context, CONFIG_MAP_OWNER) ?? [])
        context.add(configMaps, {
          ...manifest,
          isPatch: () => isPatch(workspace, file.path),
          isKustomized: () => isKustomized(workspace, file.path),
        });
  },
  assemble(context) {
    assembleFlannel(context);
    for (const { at } of context.all(configMaps)) context.scanned(at.file.path, CONFIG_MAP_OWNER.kind);
  },
};
