import { inventories, inventoryFromDocument, withRunTime, type Inventory } from '../../ansible/index.js';
import { patternTerms, selectHosts, type Play } from '../../ansible/playbooks/index.js';
import { cohortsOf, type Cohort } from '../../ansible/templating/index.js';
import { memoize } from '../../source/collections.js';
import { ancestorsOf, isWithin } from '../../source/paths.js';
import { SourceFile } from '../../source/source-file.js';
import type { Context } from '../system.js';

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
function nearestInventories(play: Play, all: readonly Inventory[]): Inventory[] {
  for (const folder of ancestorsOf(play.file.path)) {
    const near = all.filter((inventory) => isWithin(inventory.path, folder));
    if (near.length > 0) return near;
  }
  return [];
}

export function targetsOf(play: Play, context: Context): Target[] {
  const near = nearestInventories(
    play,
    context.all(inventories).filter((inventory) => !inventory.at.file.derivation),
  );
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
