import { ancestorsOf, childOf, folderOf, nameOf } from '../../core/paths.js';
import { reasonToLeave, scope } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { requiredRoles } from './requirements.js';

/** Galaxy calls a role `author.name`, and leaves a record in each one that it installs. */
const isInstalled = defineQuery('installed by Galaxy', (db, folder: string): boolean => {
  if (folder === '') return false;
  const has = (path: string): boolean => db.kind(childOf(folder, path)) !== undefined;
  if (db.get(scope).askedFor.some((path) => path === folder || ancestorsOf(path).includes(folder))) return false;
  const name = nameOf(folder);
  return (
    db.submodules.has(folder) ||
    (has('MANIFEST.json') && has('FILES.json')) ||
    (has('meta') && has('tasks') && (has('meta/.galaxy_install_info') || db.get(requiredRoles).has(name))) ||
    (/^[\w-]+\.[\w-]+$/.test(name) && has('tasks') && has('meta') && (has('LICENSE') || has('molecule'))) ||
    db.get(isInstalled, folderOf(folder))
  );
});

/** False for samples, test scenarios, excluded paths, and copies of other people's roles and collections. */
export function isOwnContent(db: Db, path: string): boolean {
  // Discovery leaves every template alone for its name, but a play's template is the owner's.
  const isLeft = db.get(scope).isExcluded(path) || reasonToLeave(db, path.replace(/\.(?:j2|jinja2?|tpl|tmpl)$/, ''));
  return !isLeft && !db.get(isInstalled, folderOf(path));
}
