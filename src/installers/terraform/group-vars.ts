import { childOf } from '../../core/paths.js';
import { valueAt, type Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import type { Db } from '../../workspace/query.js';

/** Every value that the files of a `group_vars` folder give a variable. Without hosts, none can be said to win. */
export function groupValues(db: Db, groupVars: string, name: string): Value[] {
  const childrenOf = (folder: string): string[] => db.list(folder).map((entry) => childOf(folder, entry));
  return childrenOf(groupVars)
    .flatMap((path) => [path, ...childrenOf(path)])
    .flatMap((path) => db.read(path) ?? [])
    .filter(({ text }) => text.includes(name))
    .flatMap((file) => valueAt(parseYaml(file, 'ansible').documents[0], name) ?? []);
}
