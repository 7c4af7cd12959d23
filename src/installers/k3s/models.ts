import { fileInventories, firmClaims } from '../../ansible/discovery/registry.js';
import type { Inventory } from '../../ansible/inventory.js';
import { attach } from '../../cluster/attachment.js';
import type { Fragment } from '../../cluster/fragment.js';
import { certificateNames } from '../../cluster/pools.js';
import { groupBy, memoize } from '../../core/collections.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import { findDocuments } from '../../repo/documents.js';
import { listScanned } from '../../repo/listing.js';
import { defineQuery, type Db, type Query } from '../../workspace/query.js';
import { fragmentOfFiles, fragmentOfVariable } from './fragment.js';
import { readInstallCommands, runsInstaller } from './install-commands.js';
import { asInstalled, installingRuns, isWithoutHosts, runsOn } from './installing-plays.js';
import { readInventoryCluster } from './inventories.js';
import { joinNodes, placesOf, scopeOf } from './joining.js';
import { holdsOptionVariables, readLooseVariables, readRunAlone } from './loose-variables.js';
import { readNodeFiles } from './node-files.js';
import { knownParts, type NodeConfig, type NodeGroup } from './node.js';
import { ownRoles } from './own-roles.js';
import { mentions } from './playbooks.js';
import type { Product } from './product.js';
import { isNodeFile } from './recognise.js';
import { isRegistriesFile, readRegistriesFile, readRegistriesVariable } from './registries.js';
import { renamedVariables, type RenamedVariable } from './renames.js';

/** A cluster that an inventory or node files describe. */
interface Described {
  readonly group: NodeGroup;
  readonly fragment: Fragment;
}

interface InventoryCluster extends Described {
  readonly inventory: Inventory;
  readonly registries: readonly Value[];
  readonly renamed: readonly RenamedVariable[];
  /** What has been read of the options: whole files, and entries of playbooks and other files. */
  readonly readFiles: readonly string[];
  readonly readValues: readonly Value[];
}

const installingRunsOf = defineQuery('K3s or RKE2 plays', (db, product: Product) => installingRuns(product, db));

export const inventoryClusters: Query<InventoryCluster[], Product> = defineQuery(
  'K3s or RKE2 inventories',
  (db, product: Product) => {
    const rivals = [...db.get(firmClaims), ...(product.yieldsTo ? db.get(inventoryClusters, product.yieldsTo) : [])];
    const claimed = new Set(rivals.map(({ inventory }) => inventory));
    return db
      .get(fileInventories)
      .filter((each) => !claimed.has(each))
      .flatMap((written) => {
        const runs = runsOn(written, db.get(installingRunsOf, product), db);
        if (runs.length === 0 && !mentions(written, product.name, db)) return [];
        const { inventory, added } = asInstalled(written, runs, db);
        for (const playbooks of [...product.playbooks, ownRoles(product)]) {
          const members = playbooks.members(inventory, runs);
          if (!members) continue;
          const { registriesVariable: variable, renames } = playbooks;
          const hosts = [...members.servers, ...members.agents];
          for (const { file } of added) listScanned(db, file.path, `${product.title} variables`);
          return {
            ...readInventoryCluster(inventory, playbooks, members, product, db),
            inventory: written,
            registries: variable === undefined ? [] : readRegistriesVariable(inventory, variable, db),
            renamed: renames ? renamedVariables(inventory, hosts, renames, db) : [],
            readFiles: playbooks.isPartial ? [] : [...inventory.files],
            readValues: (added.length > 0 ? playbooks.sources : []).flatMap((source) =>
              hosts.flatMap((host) => inventory.variable(host, source.variable)?.value ?? []),
            ),
          };
        }
        return [];
      });
  },
);

/** What a document can be, in the order of the tests. */
const KINDS = {
  node: isNodeFile,
  command: (file, _, product) => runsInstaller(file, product),
  registries: isRegistriesFile,
  variables: (file, _, product) => holdsOptionVariables(file, product),
} satisfies Record<string, (file: SourceFile, db: Db, product: Product) => boolean>;

const documents = defineQuery('K3s or RKE2 documents', (db, product: Product) => {
  const kindOf = (file: SourceFile): string | undefined =>
    Object.entries(KINDS).find(([, test]) => test(file, db, product))?.[0];
  const byKind = groupBy(
    findDocuments(db, (file) => kindOf(file) !== undefined),
    kindOf,
  );
  return (kind: keyof typeof KINDS): readonly SourceFile[] => byKind.get(kind) ?? [];
});

function isRendered({ at }: NodeConfig): boolean {
  return at.file.derivation?.kind === 'rendered';
}

const nodeFiles = defineQuery('K3s or RKE2 node files', (db, product: Product) =>
  readNodeFiles(db.get(documents, product)('node'), product, db),
);

const places = defineQuery('K3s or RKE2 node files by place', (db, product: Product) => [
  ...placesOf(
    db.get(nodeFiles, product).nodes.filter((node) => !isRendered(node)),
    db,
  ),
]);

const describedClusters = defineQuery('K3s or RKE2 clusters', (db, product: Product): Described[] => {
  const lacking = new Set(db.get(nodeFiles, product).unread.flatMap((home) => [home, scopeOf({ home })]));
  const ofFiles = db.get(places, product).flatMap(([place, nodes]) => {
    const mayLackNodes = typeof place === 'string' ? lacking.has(place) : lacking.size > 0;
    return joinNodes(place, nodes).map((joined) => ({ ...joined, mayLackNodes }));
  });
  return [
    ...db.get(inventoryClusters, product),
    ...ofFiles.map((group) => ({ group, fragment: fragmentOfFiles(group) })),
  ];
});

/** Options in variables files that no inventory's cluster has read. */
const looseNodes = defineQuery('K3s or RKE2 options in variables', (db, product: Product) => {
  const read = new Set(db.get(inventoryClusters, product).flatMap((cluster) => cluster.readFiles));
  const values = new Set(db.get(inventoryClusters, product).flatMap((cluster) => cluster.readValues));
  return db
    .get(
      documents,
      product,
    )('variables')
    .flatMap((file) => (read.has(file.path) ? [] : readLooseVariables(file, values, product, db)));
});

/** A template's output or a command may stand for many hosts, of several clusters, so none is counted or compared. */
const loneNodes = defineQuery('K3s or RKE2 templates and commands', (db, product: Product) => [
  ...db
    .get(
      documents,
      product,
    )('command')
    .flatMap((file) => readInstallCommands(file, product, db)),
  ...db.get(nodeFiles, product).nodes.filter(isRendered),
]);

export const subjectsOf = memoize((product: Product) => {
  const groups = defineQuery(`${product.title} clusters`, (db) =>
    db.get(describedClusters, product).map(({ group }) => group),
  );
  return {
    groups,
    nodes: defineQuery(`${product.title} nodes`, (db): NodeConfig[] => [
      ...db.get(groups).flatMap(({ nodes }) => nodes),
      ...db
        .get(installingRunsOf, product)
        .flatMap((run) => (isWithoutHosts(run, db) ? readRunAlone(run, product, db) : [])),
      ...db.get(looseNodes, product),
      ...db.get(loneNodes, product),
    ]),
    /** Node files that lie together, whether or not they are one cluster. */
    neighbours: defineQuery(`${product.title} neighbours`, (db): (readonly NodeConfig[])[] =>
      db.get(places, product).map(([, nodes]) => nodes),
    ),
    renamed: defineQuery(`${product.title} variables with an old name`, (db) =>
      db.get(inventoryClusters, product).flatMap(({ renamed }) => renamed),
    ),
    registries: defineQuery(`${product.title} registries`, (db): Value[] => [
      ...db
        .get(
          documents,
          product,
        )('registries')
        .flatMap((file) => readRegistriesFile(file, product, db) ?? []),
      ...db.get(inventoryClusters, product).flatMap(({ registries }) => registries),
    ]),
  };
});

function rangesOf(node: NodeConfig): string {
  return ['cluster-cidr', 'service-cidr', 'cluster-dns']
    .map((name) =>
      knownParts(node, name)
        .map(({ value }) => value)
        .join(),
    )
    .join(' ');
}

export function fragmentsOf(db: Db, product: Product): Fragment[] {
  const described = db.get(describedClusters, product).map(({ group, fragment }) => {
    const names = group.nodes
      .flatMap((node) => knownParts(node, 'tls-san'))
      .map((name) => attach(certificateNames, name));
    return {
      ...fragment,
      attachments: [...(fragment.attachments ?? []), attach(subjectsOf(product).groups, group), ...names],
    };
  });
  // Beside an inventory, loose options are more likely its defaults than another cluster.
  const loose = db.get(inventoryClusters, product).length > 0 ? [] : db.get(looseNodes, product);
  const lone =
    described.length > 0 ? [] : [...groupBy(db.get(loneNodes, product), rangesOf).values()].map(([node]) => node);
  return [...described, ...[...loose, ...lone].flatMap((node) => fragmentOfVariable(node) ?? [])];
}
