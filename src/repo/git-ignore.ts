import ignore from 'ignore';
import { ancestorsOf, childOf } from '../core/paths.js';
import type { Db } from '../workspace/query.js';

/** Whether a .gitignore keeps the path out of the repository, so that it may exist where the tools are run. */
export function isGitIgnored(db: Db, path: string): boolean {
  return ancestorsOf(path).some((folder) => {
    const patterns = db.read(childOf(folder, '.gitignore'))?.text;
    const relative = folder === '' ? path : path.slice(folder.length + 1);
    return patterns !== undefined && ignore({ allowRelativePaths: true }).add(patterns).ignores(relative);
  });
}
