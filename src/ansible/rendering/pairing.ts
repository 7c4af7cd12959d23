import { memoize } from '../../core/collections.js';
import { folderOf } from '../../core/paths.js';
import { SourceFile } from '../../core/source-file.js';
import { byNearness } from '../../repo/nearness.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { fileInventories } from '../discovery/registry.js';
import { inventoryFromDocument, withRunTime, type Inventory } from '../index.js';
import { patternTerms, selectHosts, type Play } from '../playbooks/index.js';
import { cohortsOf, type Cohort } from '../templating/index.js';

/** The hosts of one inventory that a play runs on. */
export interface Target {
  readonly inventory: Inventory;
  readonly cohorts: readonly Cohort[];
}

const LOCALHOST = ['localhost', '127.0.0.1', '::1'];

const withLocalhost = memoize((inventory: Inventory) =>
  withRunTime(inventory, { groups: new Map([['all', [{ name: 'localhost', at: inventory.at }]]]) }),
);

/** In a repository of several projects, a playbook goes with the inventories nearest to it. */
const inventoriesNear = defineQuery('nearest inventories', (db) =>
  byNearness(db.get(fileInventories), ({ path }) => path),
);

export function targetsOf(play: Play, db: Db): Target[] {
  const near = [...db.get(inventoriesNear)(folderOf(play.file.path)).near];
  const terms = patternTerms(play.hosts);
  const isLocal = terms?.length === 1 && terms.every(({ name, operator }) => !operator && LOCALHOST.includes(name));
  if (isLocal && near.length === 0) near.push(inventoryFromDocument(new SourceFile(play.file.path, ''), 'localhost'));
  return near
    .filter((inventory) => !inventory.rejected)
    .flatMap((inventory) => {
      const hosts = selectHosts(inventory, play.hosts) ?? [];
      if (hosts.length > 0) return [{ inventory, cohorts: cohortsOf(inventory, hosts) }];
      if (!isLocal) return [];
      const local = withLocalhost(inventory);
      return [{ inventory: local, cohorts: cohortsOf(local, [local.hosts.get('localhost') ?? []].flat()) }];
    });
}
