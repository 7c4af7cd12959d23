import { inventories } from '../../ansible/index.js';
import { fragments } from '../../cluster/fragment.js';
import type { Rule } from '../../finding/rule.js';
import { defineSubject } from '../../finding/subject.js';
import type { SourceFile } from '../../source/source-file.js';
import { claimInventory, claims } from '../ansible/index.js';
import { components } from '../components/index.js';
import type { Context, System } from '../system.js';
import { componentsOf } from './components.js';
import { fragmentOfFiles } from './fragment.js';
import { readInventoryCluster } from './inventories.js';
import { joinNodes } from './joining.js';
import { readNodeFiles, type FileNode } from './node-files.js';
import type { NodeConfig } from './node.js';
import { mentions } from './playbooks.js';
import { subjectsOf, type Product } from './product.js';
import { isNodeFile } from './recognise.js';
import { sharedRules } from './rules/index.js';
import { holdsOptionVariables, readLooseVariables } from './variables.js';

function addNodes(nodes: readonly NodeConfig[], context: Context): void {
  for (const node of nodes) {
    context.add(subjectsOf(node.product).nodes, node);
    for (const component of componentsOf(node)) context.add(components, component);
  }
}

/** Claims the inventories that are for the product, and returns their files. */
function addInventories(product: Product, context: Context): Set<string> {
  const claimed = new Set(context.all(claims).map(({ inventory }) => inventory));
  const files = new Set<string>();
  for (const inventory of context.all(inventories)) {
    if (claimed.has(inventory) || !mentions(inventory, product.name, context)) continue;
    for (const playbooks of product.playbooks) {
      const members = playbooks.members(inventory);
      if (!members) continue;
      const { group, fragment } = readInventoryCluster(inventory, playbooks, members, product, context);
      claimInventory(context, inventory);
      addNodes(group.nodes, context);
      context.add(subjectsOf(product).groups, group);
      context.add(fragments, fragment);
      for (const path of inventory.files) files.add(path);
      break;
    }
  }
  return files;
}

export function defineSystem(product: Product, ownRules: readonly Rule[]): System {
  const fileNodes = defineSubject<FileNode>(`${product.title} node files`);
  const variablesFiles = defineSubject<SourceFile>(`${product.title} variables files`);
  return {
    name: product.name,
    installers: [product.name],
    rules: [...sharedRules.map((ruleFor) => ruleFor(product)), ...ownRules],
    recognises: (file, context) => isNodeFile(file, context, product) || holdsOptionVariables(file, product),
    load(files, context) {
      const nodeFiles = new Set(files.filter((file) => isNodeFile(file, context, product)));
      for (const node of readNodeFiles([...nodeFiles], product, context)) context.add(fileNodes, node);
      for (const file of files) if (!nodeFiles.has(file)) context.add(variablesFiles, file);
    },
    derive(context) {
      const read = addInventories(product, context);
      for (const file of context.all(variablesFiles))
        if (!read.has(file.path)) addNodes(readLooseVariables(file, product, context), context);
    },
    assemble(context) {
      addNodes(context.all(fileNodes), context);
      for (const group of joinNodes(context.all(fileNodes), context)) {
        context.add(subjectsOf(product).groups, group);
        context.add(fragments, fragmentOfFiles(group));
      }
    },
  };
}
