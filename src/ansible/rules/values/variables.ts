import { groupBy } from '../../../core/collections.js';
import { entriesAt, valueAt, type MapValue, type Value } from '../../../core/value.js';
import { defineQuery } from '../../../workspace/query.js';
import { estates } from '../../discovery/estate.js';
import { listed, mapsIn } from '../../playbooks/actions.js';
import { documentOf, isInventoryVariablesPath } from '../../playbooks/files.js';
import { runFiles } from '../../playbooks/run-files.js';
import { KEYWORDS } from '../shapes/keywords.js';
import { steps, TASK_LISTS } from '../shapes/steps.js';

export interface WrittenVariable {
  readonly name: string;
  readonly value: Value;
  /** A role's defaults and `vars_files` count as the play's; blocks and role entries as tasks. */
  readonly place: 'inventory' | 'play' | 'task';
}

function variablesIn(root: Value | undefined, place: WrittenVariable['place']): WrittenVariable[] {
  return [...entriesAt(root)].map(([name, { value }]) => ({ name, value, place }));
}

/** Each variable once: in inventories, variables files and roles, and under `vars`. */
export const writtenVariables = defineQuery('written variables', (db): WrittenVariable[] => {
  const ofInventories: WrittenVariable[] = [];
  const read = new Set<string>();
  for (const estate of db.get(estates))
    for (const definitions of estate.definitions().values())
      for (const { name, value, layer, at } of definitions) {
        if (layer === 'default') continue;
        ofInventories.push({ name, value, place: 'inventory' });
        read.add(at.file.path);
      }
  const inFiles = db.get(runFiles).flatMap(({ file, kind }) => {
    if (kind !== 'variables' || read.has(file.path)) return [];
    return variablesIn(documentOf(file), isInventoryVariablesPath(file.path) ? 'inventory' : 'play');
  });
  const inSteps = db
    .get(steps)
    .flatMap(({ node, kind }) =>
      listed(valueAt(node, 'vars')).flatMap((map) => variablesIn(map, kind === 'play' ? 'play' : 'task')),
    );
  return [...ofInventories, ...inFiles, ...inSteps];
});

/** The keys of role entries that are no keywords. */
export const roleParameters = defineQuery('parameters of roles', (db): WrittenVariable[] =>
  db
    .get(steps)
    .flatMap(({ kind, node }) => (kind === 'role' ? variablesIn(node, 'task') : []))
    .filter(({ name }) => !KEYWORDS.role().has(name)),
);

export const variablesByName = defineQuery('written variables by name', (db) =>
  groupBy(db.get(writtenVariables), ({ name }) => name),
);

/** The variables, then what tasks and role entries are given: arguments, loops, parameters and environments. */
export const namedValues = defineQuery('named values', (db): readonly Pick<WrittenVariable, 'name' | 'value'>[] => {
  const isData = (key: string): boolean =>
    /^(?:loop|args|environment)$/.test(key) || !(KEYWORDS.task().has(key) || TASK_LISTS.includes(key));
  const given = db
    .get(steps)
    .flatMap(({ kind, node }) => (kind === 'task' || kind === 'role' ? variablesIn(node, 'task') : []))
    .filter(({ name }) => isData(name));
  return [...db.get(writtenVariables), ...given];
});

/** The mappings of variables files, whole, for a rule that compares one variable with the next. */
export const variablesDocuments = defineQuery('documents of variables', (db): MapValue[] =>
  mapsIn(db.get(runFiles).map(({ file, kind }) => (kind === 'variables' ? documentOf(file) : undefined))),
);
