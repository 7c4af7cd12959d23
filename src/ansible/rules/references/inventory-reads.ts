import { groupBy } from '../../../core/collections.js';
import { folderOf } from '../../../core/paths.js';
import { itemsAt, valueAt, type MapValue } from '../../../core/value.js';
import { byNearness } from '../../../repo/nearness.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { estates } from '../../discovery/estate.js';
import type { Inventory } from '../../inventory.js';
import { listed, loopOf, mapsIn, nodesIn } from '../../playbooks/actions.js';
import { documentOf } from '../../playbooks/files.js';
import { selectHosts } from '../../playbooks/host-patterns.js';
import type { Play, Task } from '../../playbooks/model.js';
import { ownPlays, runFiles, taskFiles, type RunFile } from '../../playbooks/run-files.js';
import { surelyRuns } from './certainty.js';
import {
  mentionsInventory,
  namesInCondition,
  namesInTemplate,
  namesInValue,
  type InventoryName,
} from './inventory-names.js';

export interface InventoryRead extends InventoryName {
  /** The plays that surely evaluate it. */
  readonly plays: readonly Play[];
}

const withoutSections = (node: MapValue): MapValue => ({
  ...node,
  entries: new Map([...node.entries].filter(([key]) => !/tasks$|^(?:handlers|block|rescue|always)$/.test(key))),
});

function namesInFile({ file, kind }: RunFile): readonly InventoryName[] {
  if (kind === 'copied' || !mentionsInventory(file)) return [];
  if (kind === 'template') return namesInTemplate(file);
  const root = documentOf(file);
  const nodes = root?.kind === 'list' ? nodesIn(root).map(withoutSections) : mapsIn([root]);
  return [...nodes, ...mapsIn(itemsAt(root, 'dependencies'))].flatMap(namesInValue);
}

/** Its first condition is evaluated even if the rest of the task is not. */
function namesNeededBy(play: Play, task: Task): readonly InventoryName[] {
  if (!mentionsInventory(task.node.file)) return [];
  const names = namesInValue(task.node);
  if (names.length === 0) return [];
  const [first] = task.conditions;
  const loop = loopOf(task.node);
  const keywords = [...task.node.entries].filter(([key]) => key !== loop?.keyword);
  if (!surelyRuns(play, { ...task, conditions: [], node: { ...task.node, entries: new Map(keywords) } })) return [];
  // A loop that is not written out may have no rounds, but is itself evaluated.
  if (loop && loop.value.kind !== 'list')
    return first ? [] : names.filter(({ at }) => at.start >= loop.value.start && at.end <= loop.value.end);
  if (!first) return names;
  return listed(valueAt(task.node, 'when')).includes(first) ? namesInCondition(first) : [];
}

/** Each place in the owner's files that names a group or a host. */
export const inventoryReads = defineQuery('groups and hosts that expressions name', (db): readonly InventoryRead[] => {
  const needed = [
    ...db
      .get(ownPlays)
      .flatMap((play) => play.run.tasks.flatMap((task) => namesNeededBy(play, task).map((name) => ({ name, play })))),
    ...db
      .get(taskFiles)
      .flatMap(({ reference, kind, reaches, need }) =>
        kind === 'template' && need === 'always' && reference.state === 'found'
          ? namesInTemplate(reference.target).flatMap((name) =>
              reaches.flatMap(({ play, task }) => (surelyRuns(play, task) ? [{ name, play }] : [])),
            )
          : [],
      ),
  ].filter(({ name }) => name.need === 'always');
  const keyOf = ({ at, name }: InventoryName): string => `${at.file.path}\0${at.start}\0${name}`;
  const playsAt = groupBy(needed, ({ name }) => keyOf(name));
  const inFiles = db.get(runFiles).flatMap(namesInFile);
  const inInventories = db
    .get(estates)
    .flatMap((estate) =>
      [...estate.documents()].filter(({ file }) => estate.isOwn(file.path) && mentionsInventory(file)),
    )
    .flatMap(namesInValue);
  return [...groupBy([...inFiles, ...inInventories], keyOf)].map(([key, [name]]) => ({
    ...name,
    plays: [...new Set(playsAt.get(key)?.map(({ play }) => play))],
  }));
});

const inventoriesNear = defineQuery('inventories near a folder', (db) =>
  byNearness(
    db.get(estates).flatMap(({ inventories }) => inventories),
    ({ path }) => path,
  ),
);

/** The inventories that go with a file: among several projects, the nearest ones. */
export function inventoriesFor(db: Db, path: string): readonly Inventory[] {
  return db.get(inventoriesNear)(folderOf(path)).near;
}

/** Those in which a play has hosts. */
export const inventoriesRunBy = defineQuery('inventories that a play runs on', (db, play: Play): readonly Inventory[] =>
  inventoriesFor(db, play.file.path).filter((inventory) => selectHosts(inventory, play.hosts)?.length),
);
