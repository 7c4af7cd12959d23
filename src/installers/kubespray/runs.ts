import { namesInventory } from '../../ansible/commands.js';
import { mapValue, stringValue } from '../../core/make-value.js';
import { detailsOf, type Inventory } from '../../ansible/index.js';
import { unjudgedWork } from '../../ansible/rendering/model.js';
import { folderOf, isWithin } from '../../core/paths.js';
import { textOf } from '../../core/source-file.js';
import type { MapValue } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { reasonToLeave } from '../../repo/scope.js';
import type { Db } from '../../workspace/query.js';
import { commandsOn, kubesprayCommands, wrappersIn, type Command, type Wrapper } from './wrappers.js';
import type { Tables } from './release/tables.js';

/** In the order in which they are taken to describe the cluster. */
const DEPLOYING = ['cluster', 'upgrade_cluster', 'scale'];
const MOST_RUNS = 8;

function variablesIn(db: Db, inventory: Inventory, path: string): MapValue[] {
  const isRead = !inventory.files.has(path) && reasonToLeave(db, path) === undefined;
  const file = isRead ? db.read(path) : undefined;
  const root = file && parseYaml(file, 'ansible').documents[0];
  return root?.kind === 'map' ? [root] : [];
}

/** Switches, numbers and versions become text on a command line, and have rules of their own. */
const PLAIN_WORD = /^(?!(?:true|false|yes|no|on|off|v?[\d.]+)$)[\w./:-]+$/i;

/** The settings of Kubespray's that a command passes as `-e name=word`. */
function wordsPassedBy({ at, variables }: Command, tables: Tables): MapValue[] {
  const pairs = variables
    .map(({ name, value }) => [stringValue(name, textOf(name)), stringValue(value, textOf(value))] as const)
    .filter(([{ value: name }]) => tables.rows('defaults').has(name) && !name.endsWith('_version'))
    .filter(([, { value }]) => PLAIN_WORD.test(value));
  return pairs.length > 0 ? [mapValue(at, pairs)] : [];
}

/** Play variables beat the inventory, but not the extra variables that it already has. */
function playVariables({ vars }: Wrapper, inventory: Inventory): MapValue[] {
  const { extraVars } = detailsOf(inventory).ingredients;
  const isBeaten = (name: string): boolean => extraVars.some(({ entries }) => entries.has(name));
  return vars.map((map) => ({ ...map, entries: new Map([...map.entries].filter(([name]) => !isBeaten(name))) }));
}

/** What the repository's commands and playbooks put over an inventory, each weakest first. */
export interface Runs {
  /** What the cluster is taken to be built with. */
  readonly main: readonly MapValue[];
  /** Further runs, which set other values. */
  readonly others: readonly (readonly MapValue[])[];
}

/** `paths` are those of all the repository's Kubespray inventories. */
export function runsOn(db: Db, inventory: Inventory, paths: readonly string[], tables: Tables): Runs {
  const rankOf = ({ playbook }: Command | Wrapper): number => DEPLOYING.indexOf(playbook ?? '');
  const inOrder = <T extends Command | Wrapper>(all: readonly T[]): T[] =>
    all.filter((each) => rankOf(each) >= 0).sort((left, right) => rankOf(left) - rankOf(right));
  const commands = inOrder(commandsOn(db.get(kubesprayCommands), inventory)).filter(
    (command) => paths.length === 1 || namesInventory(command),
  );
  const wrappers = inOrder(db.get(wrappersIn));

  // With several inventories, a playbook serves this one if a command or its folder says so, or if it is the only one.
  const serves = (wrapper: Wrapper): boolean => {
    const naming = db.get(kubesprayCommands).filter((command) => command.wrapper === wrapper.path);
    if (naming.length > 0 && naming.every(namesInventory)) return naming.some((command) => commands.includes(command));
    const beneath = paths.filter((path) => isWithin(path, folderOf(wrapper.path)));
    if (beneath.length === 1) return beneath[0] === inventory.path;
    return (
      paths.length === 1 ||
      wrappers.every((other) => other.path === wrapper.path || other.playbook !== wrapper.playbook)
    );
  };
  const serving = wrappers.filter(serves);
  const layersOf = (wrapper: Wrapper | undefined, files: readonly string[]): MapValue[] => [
    ...(wrapper ? playVariables(wrapper, inventory) : []),
    ...files.flatMap((path) => variablesIn(db, inventory, path)),
  ];

  const [first = [], ...rest] = commands
    .filter(({ playbook }) => playbook !== 'scale')
    .map((command) => command.variablesFiles);
  const shared = first.filter((path) => rest.every((files) => files.includes(path)));
  const main = layersOf(
    serving.find(({ playbook }) => playbook !== 'scale'),
    shared,
  );
  const all = [
    ...commands.map((command) => [
      ...layersOf(
        serving.find(({ path }) => path === command.wrapper),
        command.variablesFiles,
      ),
      ...wordsPassedBy(command, tables),
    ]),
    ...serving.map((wrapper) => layersOf(wrapper, shared)),
  ];
  const keyOf = (layers: readonly MapValue[]): string =>
    layers.map(({ file, start }) => `${file.path}:${start}`).join();
  const distinct = new Map(all.filter((layers) => layers.length > 0).map((layers) => [keyOf(layers), layers]));
  distinct.delete(keyOf(main));
  const others = [...distinct.values()];
  const firstLeftOut = others[MOST_RUNS]?.at(-1);
  const limit = `${MOST_RUNS} further runs of Kubespray on one inventory`;
  if (firstLeftOut) db.note(unjudgedWork, () => [{ at: firstLeftOut, what: 'the settings of later runs', limit }]);
  return { main, others: others.slice(0, MOST_RUNS) };
}
