import { loadManifests, mayHoldManifests } from '../kubernetes/index.js';
import type { System } from '../system.js';
import { findLegacyConfigs, mayHoldLegacyConfig } from './legacy-discovery.js';
import { addLegacyUses } from './legacy-uses.js';
import { addLegacyConfig } from './legacy.js';
import { linkSites } from './links.js';
import { assembleResources, RESOURCE_OWNER, resources, unreadFiles } from './resources.js';
import { rules } from './rules/index.js';
import { addServiceRequests, mayHoldRequest, serviceFiles } from './services.js';

export { addMetallbPools, type PoolSource } from './pool.js';

export const metallb: System = {
  name: 'metallb',
  rules,
  recognises(file) {
    const { text } = file;
    return mayHoldManifests(file) && (RESOURCE_OWNER.isOwn(text) || mayHoldLegacyConfig(text) || mayHoldRequest(text));
  },
  load(files, context) {
    for (const file of files) {
      if (RESOURCE_OWNER.isOwn(file.text)) {
        const manifests = loadManifests(file, context, RESOURCE_OWNER);
        if (!manifests) context.add(unreadFiles, file.path);
        for (const manifest of manifests ?? []) context.add(resources, manifest);
      }
      if (mayHoldLegacyConfig(file.text))
        for (const config of findLegacyConfigs(file, context)) addLegacyConfig(context, config);
      if (mayHoldRequest(file.text)) context.add(serviceFiles, file);
    }
  },
  assemble(context) {
    assembleResources(context);
    linkSites(context);
    addLegacyUses(context);
    addServiceRequests(context);
  },
};
