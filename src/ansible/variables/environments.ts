import { groupBy, memoize } from '../../core/collections.js';
import { folderOf, nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { entriesAt } from '../../core/value.js';
import { defineQuery } from '../../workspace/query.js';
import { documentOf, isInventoryVariablesPath } from '../playbooks/files.js';
import { variableCatalogue } from './catalogue.js';

const FEWEST_KEYS = 5;

/** `envs/prod/prod_vars.yml` and `envs/test/test_vars.yml` have one pattern; so have `vars/prod.yml` and `vars/test.yml`. */
function patternsOf({ path }: SourceFile): string[] {
  const folder = folderOf(path);
  return [`${folderOf(folder)}/*/${nameOf(path).replace(nameOf(folder), '*')}`, `${folder}/*`];
}

function areAlike(left: SourceFile, right: SourceFile): boolean {
  const [ours, theirs] = [entriesAt(documentOf(left)), entriesAt(documentOf(right))];
  const shared = [...ours.keys()].filter((key) => theirs.has(key)).length;
  return shared >= FEWEST_KEYS && shared * 3 >= Math.max(ours.size, theirs.size);
}

/** The loose files that do the same job as a given one for other environments, and that file itself. */
export const counterparts = defineQuery('files of other environments', (db) => {
  const files = db
    .get(variableCatalogue)
    .looseFiles()
    .filter(({ path }) => !isInventoryVariablesPath(path) && !/(?:^|\/)roles\/|example|sample/.test(path));
  const byPattern = groupBy(
    files.flatMap((file) => patternsOf(file).map((pattern) => ({ pattern, file }))),
    ({ pattern }) => pattern,
  );
  return memoize((file: SourceFile): SourceFile[] =>
    [
      ...new Set(
        patternsOf(file)
          .flatMap((pattern) => byPattern.get(pattern) ?? [])
          .map((each) => each.file),
      ),
    ].filter((other) => other === file || areAlike(file, other)),
  );
});
