import { accounted, discovered, embeddedInventories, generatedInventories } from '../../ansible/discovery/registry.js';
import { detailsOf, inventoryFromDocument, type Inventory } from '../../ansible/index.js';
import { ResolvedInventory } from '../../ansible/resolved.js';
import { folderOf, resolveInside } from '../../core/paths.js';
import { listScanned } from '../../repo/listing.js';
import { reasonToLeave, scope } from '../../repo/scope.js';
import { defineQuery, supply, type Supply } from '../../workspace/query.js';
import { literalInventory } from './inventory-template.js';

const CALL = /^(?![ \t]*(?:#|\/\/)).*?\btemplatefile\(\s*"(?:\$\{path\.(?:module|root)\}\/)?([^"$]+)"/gm;

const templatesCalledIn = defineQuery('templates that a Terraform file fills', (db, path: string) =>
  [...(db.read(path)?.text ?? '').matchAll(CALL)].flatMap(([, name = '']) => resolveInside(folderOf(path), name) ?? []),
);

const inventoryIn = defineQuery('inventory in a Terraform template', (db, path: string): Inventory[] => {
  const template = db.get(scope).isExcluded(path) ? undefined : db.read(path);
  const literal = template && literalInventory(template);
  if (!literal) return [];
  listScanned(db, path, 'inventory template');
  const { ingredients } = detailsOf(inventoryFromDocument(literal, path));
  // Terraform adds the hosts, and the variables files lie wherever it writes the result.
  return [accounted(db, new ResolvedInventory({ ...ingredients, hostsKnown: false, extraVarsHidden: true }))];
});

/** The literal groups and variables of each inventory that Terraform's `templatefile` writes. */
const templated = defineQuery('inventories that Terraform writes', (db): Inventory[] => {
  const modules = db.files.filter((path) => /\.(?:tf|tofu)$/.test(path) && reasonToLeave(db, path) === undefined);
  const paths = new Set(modules.flatMap((path) => db.get(templatesCalledIn, path)));
  const isCommitted = ({ groups }: Inventory): boolean =>
    db
      .get(discovered)
      .some((other) => other.hosts.size > 0 && [...groups.keys()].every((name) => other.groups.has(name)));
  return [...paths].flatMap((path) => db.get(inventoryIn, path)).filter((inventory) => !isCommitted(inventory));
});

/** Installers read generated inventories only. Beside other inventory files, a template would make a second cluster of the same one. */
export const templatedInventories: readonly Supply[] = [
  supply(generatedInventories, (db) => (db.get(discovered).length === 0 ? db.get(templated) : [])),
  supply(embeddedInventories, (db) => (db.get(discovered).length === 0 ? [] : db.get(templated))),
];
