import { inventories } from '../../ansible/index.js';
import type { RoleRun } from '../../ansible/playbooks/role-runs.js';
import { attach, fragments, type Fragment } from '../../cluster/fragment.js';
import { certificateNames } from '../../cluster/pools.js';
import type { Rule } from '../../finding/rule.js';
import { defineSubject } from '../../finding/subject.js';
import { groupBy } from '../../source/collections.js';
import type { SourceFile } from '../../source/source-file.js';
import type { Value } from '../../source/value.js';
import { claimInventory, claims } from '../ansible/index.js';
import { components } from '../components/index.js';
import type { Context, System } from '../system.js';
import { componentsOf } from './components.js';
import { fragmentOfFiles, fragmentOfVariable } from './fragment.js';
import { readInstallCommands, runsInstaller } from './install-commands.js';
import { asInstalled, installingRuns, isWithoutHosts, runsOn } from './installing-plays.js';
import { readInventoryCluster } from './inventories.js';
import { joinNodes, placesOf, scopeOf } from './joining.js';
import { holdsOptionVariables, readLooseVariables, readRunAlone } from './loose-variables.js';
import { readNodeFiles, type FileNode } from './node-files.js';
import { knownParts, type NodeConfig, type NodeGroup } from './node.js';
import { ownRoles } from './own-roles.js';
import { mentions } from './playbooks.js';
import { subjectsOf, type Product } from './product.js';
import { isNodeFile } from './recognise.js';
import { isRegistriesFile, readRegistriesFile, readRegistriesVariable } from './registries.js';
import { renamedVariables } from './renames.js';
import { sharedRules } from './rules/index.js';

function addNodes(nodes: readonly NodeConfig[], context: Context): void {
  for (const node of nodes) {
    context.add(subjectsOf(node.product).nodes, node);
    for (const component of componentsOf(node)) context.add(components, component);
  }
}

function addCluster(product: Product, group: NodeGroup, fragment: Fragment, context: Context): void {
  const { groups } = subjectsOf(product);
  addNodes(group.nodes, context);
  context.add(groups, group);
  const names = group.nodes
    .flatMap((node) => knownParts(node, 'tls-san'))
    .map((name) => attach(certificateNames, name));
  context.add(fragments, { ...fragment, attachments: [attach(groups, group), ...names] });
}

/** A template's output or a command may stand for many hosts, of several clusters, so none is counted or compared. */
function addLoneNodes(nodes: readonly NodeConfig[], product: Product, context: Context): void {
  addNodes(nodes, context);
  if (context.all(subjectsOf(product).groups).length > 0) return;
  const rangesOf = (node: NodeConfig): string =>
    ['cluster-cidr', 'service-cidr', 'cluster-dns']
      .map((name) =>
        knownParts(node, name)
          .map(({ value }) => value)
          .join(),
      )
      .join(' ');
  for (const [node] of groupBy(nodes, rangesOf).values()) {
    const fragment = fragmentOfVariable(node);
    if (fragment) context.add(fragments, fragment);
  }
}

/** What the inventories have read already: whole files, and entries of playbooks and other files. */
interface ReadVariables {
  readonly files: Set<string>;
  readonly values: Set<Value>;
}

/** Claims the inventories that are for the product. */
function addInventories(product: Product, allRuns: readonly RoleRun[], context: Context): ReadVariables {
  const claimed = new Set(context.all(claims).map(({ inventory }) => inventory));
  const read: ReadVariables = { files: new Set(), values: new Set() };
  for (const written of context.all(inventories).filter((each) => !claimed.has(each))) {
    const runs = runsOn(written, allRuns, context);
    if (runs.length === 0 && !mentions(written, product.name, context)) continue;
    const { inventory, added } = asInstalled(written, runs, context);
    for (const playbooks of [...product.playbooks, ownRoles(product)]) {
      const members = playbooks.members(inventory, runs);
      if (!members) continue;
      const { group, fragment } = readInventoryCluster(inventory, playbooks, members, product, context);
      claimInventory(context, written);
      addCluster(product, group, fragment, context);
      const { registriesVariable: variable, renames } = playbooks;
      for (const root of variable === undefined ? [] : readRegistriesVariable(inventory, variable, context))
        context.add(subjectsOf(product).registries, root);
      const hosts = [...members.servers, ...members.agents];
      for (const renamed of renames ? renamedVariables(inventory, hosts, renames, context) : [])
        context.add(subjectsOf(product).renamed, renamed);
      for (const path of playbooks.isPartial ? [] : inventory.files) read.files.add(path);
      for (const { file } of added) context.scanned(file.path, `${product.title} variables`);
      for (const { variable: name } of added.length > 0 ? playbooks.sources : [])
        for (const definition of hosts.flatMap((host) => inventory.variable(host, name) ?? []))
          read.values.add(definition.value);
      break;
    }
  }
  return read;
}

export function defineSystem(product: Product, ownRules: readonly Rule[]): System {
  const fileNodes = defineSubject<FileNode>(`${product.title} node files`);
  const loneNodes = defineSubject<NodeConfig>(`${product.title} templates and commands`);
  const unreadHomes = defineSubject<string>(`${product.title} nodes that could not be read`);
  const variablesFiles = defineSubject<SourceFile>(`${product.title} variables files`);
  return {
    name: product.name,
    installers: [product.name],
    coverage: { [product.name]: product.coverage },
    rules: [...sharedRules.map((ruleFor) => ruleFor(product)), ...ownRules],
    recognises: (file, context) =>
      isRegistriesFile(file, context, product) ||
      isNodeFile(file, context, product) ||
      holdsOptionVariables(file, product) ||
      runsInstaller(file, product),
    load(files, context) {
      const nodeFiles = new Set(files.filter((file) => isNodeFile(file, context, product)));
      const { nodes, unread } = readNodeFiles([...nodeFiles], product, context);
      for (const node of nodes) context.add(node.at.file.derivation?.kind === 'rendered' ? loneNodes : fileNodes, node);
      for (const home of unread) context.add(unreadHomes, home);
      for (const file of files.filter((each) => !nodeFiles.has(each))) {
        if (runsInstaller(file, product)) {
          for (const node of readInstallCommands(file, product, context)) context.add(loneNodes, node);
        } else if (isRegistriesFile(file, context, product)) {
          const root = readRegistriesFile(file, product, context);
          if (root) context.add(subjectsOf(product).registries, root);
        } else context.add(variablesFiles, file);
      }
    },
    derive(context) {
      const runs = installingRuns(product, context);
      const read = addInventories(product, runs, context);
      for (const run of runs.filter((each) => isWithoutHosts(each, context)))
        addNodes(readRunAlone(run, product, context), context);
      const hasInventory = context.all(subjectsOf(product).groups).length > 0;
      for (const file of context.all(variablesFiles).filter(({ path }) => !read.files.has(path))) {
        const nodes = readLooseVariables(file, read.values, product, context);
        addNodes(nodes, context);
        // Beside an inventory, they are more likely its defaults than another cluster.
        if (hasInventory) continue;
        for (const fragment of nodes.flatMap((node) => fragmentOfVariable(node) ?? []))
          context.add(fragments, fragment);
      }
    },
    assemble(context) {
      const lacking = new Set(context.all(unreadHomes).flatMap((home) => [home, scopeOf({ home })]));
      for (const [place, nodes] of placesOf(context.all(fileNodes), context)) {
        context.add(subjectsOf(product).neighbours, nodes);
        const mayLackNodes = typeof place === 'string' ? lacking.has(place) : lacking.size > 0;
        for (const group of joinNodes(place, nodes).map((joined) => ({ ...joined, mayLackNodes })))
          addCluster(product, group, fragmentOfFiles(group), context);
      }
      addLoneNodes(context.all(loneNodes), product, context);
    },
  };
}
