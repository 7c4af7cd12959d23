import ignore from 'ignore';
import { ancestorsOf, childOf } from '../core/paths.js';
import { defineQuery, type Db } from '../workspace/query.js';

const patternsIn = defineQuery('patterns that git ignores', (db, folder: string) => {
  const file = db.read(childOf(folder, '.gitignore'));
  return file && ignore({ ignorecase: false, allowRelativePaths: true }).add(file.text);
});

/** Whether a `.gitignore` keeps this path out of git, be it a file or a folder. It may then exist where the tools run. */
export function isGitIgnored(db: Db, path: string): boolean {
  for (const folder of ancestorsOf(path)) {
    const relative = folder === '' ? path : path.slice(folder.length + 1);
    const verdicts = [relative, `${relative}/`].map((each) => db.get(patternsIn, folder)?.test(each));
    if (verdicts.some((verdict) => verdict?.unignored)) return false;
    if (verdicts.some((verdict) => verdict?.ignored)) return true;
  }
  return false;
}
