import { compareText } from '../core/collections.js';
import { lostPaths } from '../repo/listing.js';
import { scope, type Scope } from '../repo/scope.js';
import { systems } from '../systems.js';
import { Database } from '../workspace/database.js';
import { baseRevision, readers, supplies, supply, type Db, type Query } from '../workspace/query.js';
import type { Workspace } from '../workspace/workspace.js';
import { lostFiles } from './compare/lost-files.js';

export interface Inputs {
  readonly scope: Scope;
  readonly base?: Db;
  /** Further queries that list files, such as those of policies. */
  readonly reads?: readonly Query<unknown>[];
  /** It is to follow edits. */
  readonly isIncremental?: boolean;
}

/** One revision, ready to be asked. Ask for `everything` first, so that no note is lost. */
export function analyse(workspace: Workspace, inputs: Inputs): Database {
  // By name, so that no result can depend on the order of the list.
  const ordered = systems.toSorted((left, right) => compareText(left.name, right.name));
  const supplied = ordered.flatMap((system) => system.supplies ?? []);
  const reads = ordered.flatMap((system) => system.reads ?? []);
  return (
    new Database(workspace, inputs)
      .set(scope, inputs.scope)
      .set(baseRevision, inputs.base)
      // What a change loses is known only once everything is read.
      .set(supplies, [...supplied, supply(lostPaths, (head) => head.get(lostFiles).map(({ path }) => path))])
      .set(readers, [...supplied.map(({ part }) => part), ...reads, ...(inputs.reads ?? [])])
  );
}
