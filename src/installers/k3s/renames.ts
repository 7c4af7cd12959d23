import type { Definition, Host, Inventory } from '../../ansible/index.js';
import { documentOf } from '../../ansible/playbooks/files.js';
import { playbookIndex } from '../../ansible/playbooks/index.js';
import { verdictOn, type Coverage, type ToolRelease } from '../../core/release.js';
import { textAt } from '../../core/settings.js';
import { itemsAt } from '../../core/value.js';
import { parseVersion } from '../../core/version.js';
import { filesWithRole } from '../../repo/files.js';
import type { Db } from '../../workspace/query.js';

/** The variables that a published role no longer reads. */
export interface Renames {
  /** The releases of the role whose history was read. */
  readonly coverage: Coverage;
  /** Its name or address in requirements.yml. */
  readonly requirement: RegExp;
  readonly variables: readonly (readonly [names: string, since: string, successor: string])[];
}

export interface RenamedVariable {
  readonly definition: Definition;
  readonly role: string;
  readonly since: string;
  readonly successor: string;
}

function roleReleases({ coverage, requirement }: Renames, db: Db): ToolRelease[] {
  const pins = filesWithRole(db, 'requirements')
    .map(documentOf)
    .flatMap((root) => [...itemsAt(root), ...itemsAt(root, 'roles'), ...itemsAt(root, 'collections')])
    .filter((item) => ['name', 'src'].some((key) => requirement.test(textAt(item, key)?.value ?? '')))
    .map((item) => parseVersion(textAt(item, 'version')?.value ?? ''));
  return (pins.length > 0 ? pins : [undefined]).map((pin) => ({ coverage, pin }));
}

/** An old name is no fault under an old release of the role, beside the new name, or where the repository reads it itself. */
export function renamedVariables(
  inventory: Inventory,
  hosts: readonly Host[],
  renames: Renames,
  db: Db,
): RenamedVariable[] {
  return renames.variables.flatMap(([names, since, successor]) =>
    names.split(' ').flatMap((name) => {
      const stale = hosts.filter((host) => !inventory.variable(host, successor));
      const definitions = new Set(stale.flatMap((host) => inventory.variable(host, name) ?? []));
      if (definitions.size === 0 || db.get(playbookIndex).readsOf(name).length > 0) return [];
      if (!roleReleases(renames, db).every((release) => verdictOn(release, { since }))) return [];
      return [...definitions].map((definition) => ({ definition, role: renames.coverage.tool, since, successor }));
    }),
  );
}
