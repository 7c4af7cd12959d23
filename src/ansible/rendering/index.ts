import { renderedDocuments } from '../../repo/documents.js';
import type { System } from '../../repo/system.js';
import { defineQuery, supply } from '../../workspace/query.js';
import { effectiveInventories } from '../discovery/registry.js';
import { templateFaultsInRuns } from '../rules/jinja/broken-templates.js';
import { renderManifests } from './manifests.js';
import { rules } from './rules/index.js';
import { examineVariables } from './variables.js';

const templatesInVariables = defineQuery('templates in variables', (db) => {
  for (const inventory of db.get(effectiveInventories)) examineVariables(db, inventory);
});

export const templates: System = {
  name: 'templates',
  rules,
  supplies: [supply(renderedDocuments, renderManifests)],
  reads: [templatesInVariables, templateFaultsInRuns],
};
