import { inventories } from '../../ansible/index.js';
import { parseTemplateFile, renderTemplate, type LoopFault, type Variables } from '../../formats/jinja/index.js';
import type { SourceFile } from '../../source/source-file.js';
import { claims } from '../ansible/index.js';
import type { System } from '../system.js';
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

export const templates: System = {
  name: 'templates',
  rules,
  derive: renderManifests,
  assemble(context) {
    const views = new Map(context.all(inventories).map((inventory) => [inventory, inventory]));
    for (const { inventory, asInstallerSeesIt } of context.all(claims)) views.set(inventory, asInstallerSeesIt);
    for (const inventory of views.values()) examineVariables(context, inventory);
  },
};
