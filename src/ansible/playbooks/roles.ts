import { groupBy } from '../../core/collections.js';
import { childOf, folderOf, isWithin, nameOf, resolveInside } from '../../core/paths.js';
import type { MapValue } from '../../core/value.js';
import type { Db } from '../../workspace/query.js';
import { mapsIn } from './actions.js';
import { documentOf, roleFiles } from './files.js';
import type { Role } from './model.js';

export const ROLE_MAIN_FILE = /\/(tasks|defaults|vars|meta|handlers)\/main(\.ya?ml|\/[^/]+)?$/;

/** Finds the repository's roles by the names that plays use. */
export class Roles {
  private readonly db: Db;
  private readonly byPath = new Map<string, Role>();
  private pathsByName: ReadonlyMap<string, readonly string[]> | undefined;

  constructor(db: Db) {
    this.db = db;
  }

  find(name: string, playbookFolder: string, from: Role | undefined): Role | undefined {
    const folders = [childOf(playbookFolder, 'roles'), ...(from ? [folderOf(from.path)] : []), playbookFolder];
    const beside = folders.map((folder) => resolveInside(folder, name)).find((path) => this.isRole(path));
    const path = beside ?? this.elsewhere(name, playbookFolder);
    return path === undefined ? undefined : this.roleAt(this.db.realPath(path) ?? path);
  }

  private isRole(path: string | undefined): boolean {
    const parts = ['tasks', 'defaults', 'meta', 'vars'];
    return path !== undefined && parts.some((part) => this.db.kind(childOf(path, part)) === 'folder');
  }

  /** `roles_path` may come from the environment, so any role of that name will do if it is clearly the nearest. */
  private elsewhere(name: string, playbookFolder: string): string | undefined {
    this.pathsByName ??= groupBy(
      new Set(this.db.files.flatMap((path) => path.slice(0, ROLE_MAIN_FILE.exec(path)?.index ?? 0) || [])),
      nameOf,
    );
    const [, collection, role] = /^\w+\.(\w+)\.(\w+)$/.exec(name) ?? [];
    const ending = collection && role ? `${collection}/roles/${role}` : name;
    const candidates = (this.pathsByName.get(nameOf(ending)) ?? []).filter((path) => `/${path}`.endsWith(`/${ending}`));
    for (let folder = playbookFolder; ; folder = folderOf(folder)) {
      const near = candidates.filter((path) => isWithin(path, folder));
      if (near.length > 0 || folder === '') return near.length === 1 ? near[0] : undefined;
    }
  }

  private roleAt(path: string): Role {
    const read = (part: string): MapValue[] =>
      mapsIn(roleFiles(this.db, childOf(path, `${part}/main`)).map(documentOf));
    const role = this.byPath.get(path) ?? { path, defaults: read('defaults'), vars: read('vars') };
    this.byPath.set(path, role);
    return role;
  }
}
