import type { SourceFile } from '../../core/source-file.js';
import { parseTemplateFile, renderTemplate, type LoopFault, type Variables } from '../../formats/jinja/index.js';
import { renderedDocuments } from '../../repo/documents.js';
import type { System } from '../../repo/system.js';
import { defineQuery, supply } from '../../workspace/query.js';
import { effectiveInventories } from '../discovery/registry.js';
import { templateFaultsInRuns } from '../rules/jinja/broken-templates.js';
import { renderManifests } from './manifests.js';
import { renderedDocument, type DocumentOptions } from './rendered-document.js';
import { rules } from './rules/index.js';
import { examineVariables } from './variables.js';

export interface RenderedManifest {
  /** Absent if the output cannot be known. Its positions lead back to the variables. */
  readonly document: SourceFile | undefined;
  /** Set if rendering fails because a loop runs over a value that has no items. */
  readonly fault: LoopFault | undefined;
}

/**
 * Renders a YAML template that an installer brings with it. `variables` gives evaluated values, as `resolveVariable`
 * does; `standIn` takes any finding about the template's own text, since no such file is in the repository.
 */
export function renderManifest(template: SourceFile, variables: Variables, options: DocumentOptions): RenderedManifest {
  const { pieces, fault } = renderTemplate(parseTemplateFile(template), variables);
  return { document: pieces && renderedDocument(template, pieces, options), fault };
}

const templatesInVariables = defineQuery('templates in variables', (db) => {
  for (const inventory of db.get(effectiveInventories)) examineVariables(db, inventory);
});

export const templates: System = {
  name: 'templates',
  rules,
  supplies: [supply(renderedDocuments, renderManifests)],
  reads: [templatesInVariables, templateFaultsInRuns],
};
