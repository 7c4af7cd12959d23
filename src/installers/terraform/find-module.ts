import { ancestorsOf, childOf, folderOf, nameOf, resolveInside } from '../../core/paths.js';
import { declaredClusterOf } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { CONFIGURATION_FILE, moduleIn, type Module } from './module.js';
import { commandsUsing } from './scripts.js';

export interface Match {
  readonly module: Module;
  /** Something shows that Terraform reads the file with this module; else only the names agree. */
  readonly certain: boolean;
}

const KUBESPRAY_MODULE = /(^|\/)contrib\/terraform\/[^/]+$/;

export function isKubesprayModule({ folder }: Module): boolean {
  return KUBESPRAY_MODULE.test(folder);
}

/** Terraform reads these without being told to, if they lie in the module's folder. */
export function isAutoLoaded(path: string): boolean {
  return /^terraform\.tfvars(\.json)?$|\.auto\.tfvars(\.json)?$/.test(nameOf(path));
}

const kubesprayFolders = defineQuery('kubespray folders', (db) => [
  ...new Set(
    db.files
      .filter((path) => CONFIGURATION_FILE.test(path))
      .map(folderOf)
      .filter((folder) => KUBESPRAY_MODULE.test(folder)),
  ),
]);

/** Kubespray's layout links `hosts` to the inventory script in the module. */
function linkedFolder(db: Db, folder: string): string[] {
  const target = resolveInside(folder, db.linkText(childOf(folder, 'hosts')) ?? '/');
  return target === undefined ? [] : [folderOf(target)];
}

/** The module that a variables file is for, given the `names` that it sets. In doubt there is none. */
export function findModule(db: Db, path: string, names: readonly string[]): Match | undefined {
  const folder = folderOf(path);
  const modulesIn = (folders: readonly string[]): Module[] =>
    [...new Set(folders)].flatMap((each) => moduleIn(db, each) ?? []);
  const share = ({ variables }: Module): number =>
    names.filter((name) => variables.has(name)).length / (names.length || 1);

  const configured = [...(declaredClusterOf(db, path)?.files.keys() ?? [])].filter((file) =>
    CONFIGURATION_FILE.test(file),
  );
  const [declared] = modulesIn(configured.map(folderOf));
  if (declared) return { module: declared, certain: true };

  const beside = moduleIn(db, folder);
  if (beside && isAutoLoaded(path)) return { module: beside, certain: true };
  // Settings for `terraform init -backend-config` go by the same ending.
  if (/backend/i.test(path)) return undefined;
  if (beside && share(beside) > 0.5) return { module: beside, certain: share(beside) >= 0.8 };

  const commands = commandsUsing(db, path).flatMap((command) => command.folder ?? []);
  const named = modulesIn([...linkedFolder(db, folder), ...commands]).filter((module) => share(module) > 0.5);
  if (named[0] && named.length === 1) return { module: named[0], certain: true };

  const [best, second] = modulesIn([...ancestorsOf(folder), ...db.get(kubesprayFolders)]).sort(
    (left, right) => share(right) - share(left),
  );
  if (!best || names.length < 2 || share(best) < 0.6 || (second && share(second) === share(best))) return undefined;
  return { module: best, certain: isKubesprayModule(best) && share(best) >= 0.8 };
}
