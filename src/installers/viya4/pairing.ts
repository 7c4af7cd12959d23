import { fileInventories } from '../../ansible/discovery/registry.js';
import type { Inventory } from '../../ansible/index.js';
import { groupBy } from '../../core/collections.js';
import { nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import type { Db } from '../../workspace/query.js';
import { placeOf } from '../../repo/nearness.js';
import { formatOf, isSurelyInventory, mayBeInventory } from './recognition.js';

/** The files of one cluster. It has at least one. */
export interface WorkingFiles {
  variables?: SourceFile;
  tfvars?: SourceFile;
  inventory?: Inventory;
}

/** What tells `prod-ansible-vars.yaml`, `inventory-prod` and `prod.tfvars` from their neighbours. */
function environmentOf(path: string): string {
  return nameOf(path).replace(/ansible|inventory|hosts|terraform|tfvars|vars|\.(ya?ml|ini|json)$|[-_.]/g, '');
}

interface Part extends WorkingFiles {
  readonly path: string;
}

function isOneOfEach(parts: readonly Part[]): boolean {
  return (['variables', 'tfvars', 'inventory'] as const).every(
    (role) => parts.filter((part) => part[role]).length <= 1,
  );
}

function join(parts: readonly Part[]): WorkingFiles {
  return parts.reduce<WorkingFiles>((joined, part) => ({ ...joined, ...part }), {});
}

/** The three files share a folder, unless the configuration declares them or there is just one inventory and one ansible-vars.yaml. */
export function pairFiles(files: readonly SourceFile[], db: Db): WorkingFiles[] {
  const parts: Part[] = [
    ...files.flatMap((file): Part[] => {
      const format = formatOf(file);
      return format ? [{ path: file.path, ...(format === 'ansible' ? { variables: file } : { tfvars: file }) }] : [];
    }),
    ...db
      .get(fileInventories)
      .filter(mayBeInventory)
      .map((inventory) => ({ path: inventory.path, inventory })),
  ];
  const mayLieApart = isOneOfEach(parts) && parts.every(({ tfvars }) => !tfvars);
  const places = mayLieApart ? [parts] : [...groupBy(parts, ({ path }) => placeOf(db, path)).values()];
  return places
    .flatMap((near) => (isOneOfEach(near) ? [near] : [...groupBy(near, ({ path }) => environmentOf(path)).values()]))
    .flatMap((near) => (isOneOfEach(near) ? [join(near)] : near))
    .filter(
      ({ variables, tfvars, inventory }) =>
        (variables ?? tfvars) !== undefined || (inventory !== undefined && isSurelyInventory(inventory)),
    );
}
