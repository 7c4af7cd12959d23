import { parseYaml } from '../../formats/yaml/index.js';
import { childOf } from '../../source/paths.js';
import { valueAt, type Value } from '../../source/value.js';
import type { Workspace } from '../../source/workspace.js';

/** Every value that the files of a `group_vars` folder give a variable. Without hosts, none can be said to win. */
export function groupValues(workspace: Workspace, groupVars: string, name: string): Value[] {
  const childrenOf = (folder: string): string[] => workspace.list(folder).map((entry) => childOf(folder, entry));
  return childrenOf(groupVars)
    .flatMap((path) => [path, ...childrenOf(path)])
    .flatMap((path) => workspace.read(path) ?? [])
    .filter(({ text }) => text.includes(name))
    .flatMap((file) => valueAt(parseYaml(file, 'ansible').documents[0], name) ?? []);
}
