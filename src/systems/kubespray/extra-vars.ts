import type { Inventory } from '../../ansible/index.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { folderOf, resolveInside } from '../../source/paths.js';
import type { MapValue } from '../../source/value.js';
import type { Context } from '../system.js';
import { commandsOn, commandsIn, namesInventory, type Command } from './commands.js';

const DEPLOYING = new Set(['cluster', 'upgrade_cluster']);
const PASSED_FILE = /^(?:-e)?@([\w./-]+)$/;

/** A script runs in its own folder or in the root. */
function filesPassedBy({ workspace }: Context, { at, words }: Command): string[] {
  return words.flatMap(({ text }) => {
    const written = PASSED_FILE.exec(text)?.[1];
    if (written === undefined) return [];
    const paths = [folderOf(at.file.path), ''].flatMap((folder) => resolveInside(folder, written) ?? []);
    return paths.find((path) => workspace.kind(path) === 'file') ?? [];
  });
}

/** The files that every command which installs or upgrades from this inventory passes with `-e @FILE`. */
export function passedVariables(context: Context, inventory: Inventory, isOnlyInventory: boolean): MapValue[] {
  const [first = [], ...others] = commandsOn(commandsIn(context), inventory)
    .filter((command) => DEPLOYING.has(command.playbook ?? '') && (isOnlyInventory || namesInventory(command)))
    .map((command) => filesPassedBy(context, command));
  return first.flatMap((path) => {
    const isPassed = others.every((paths) => paths.includes(path)) && !inventory.files.has(path);
    const file = isPassed && context.reasonToLeave(path) === undefined ? context.workspace.read(path) : undefined;
    const root = file && parseYaml(file, 'ansible').documents[0];
    return root?.kind === 'map' ? root : [];
  });
}
