import { isWithin } from '../../../core/paths.js';
import type { ToolRelease } from '../../../core/release.js';
import { stepsUpTo } from '../../../repo/nearness.js';
import { KUBESPRAY } from './coverage.js';
import { statedRelease } from '../../../repo/scope.js';
import type { Db } from '../../../workspace/query.js';
import { releaseEvidence, type Evidence } from './evidence.js';
import { resolvePin, type Pin } from './pin.js';
import { FLOATING, KubesprayRelease, type ReleaseFacts } from './release.js';
import { loadTables, type Tables } from './tables.js';

const MOST_TRUSTED_FIRST: readonly Pin['kind'][] = ['submodule', 'copy', 'collection', 'image', 'hint'];

/** Lower is better: a pin before a hint, then one in a folder that holds the inventory, the nearest, the most trusted. */
function rankOf({ kind, scope }: Evidence, path: string): number {
  const tier = Number(kind === 'hint') * 2 + Number(!isWithin(path, scope));
  return (
    (tier * (stepsUpTo(path, '') + 1) + stepsUpTo(path, scope)) * MOST_TRUSTED_FIRST.length +
    MOST_TRUSTED_FIRST.indexOf(kind)
  );
}

/** The release for the inventory at `path`. `others` are the repository's other Kubespray inventories. */
export function findRelease(
  db: Db,
  tables: Tables,
  path: string,
  others: readonly string[],
): ReleaseFacts | typeof FLOATING | undefined {
  const stated = statedRelease(db, 'kubespray', path);
  if (stated) return resolvePin(tables, { ...stated, kind: 'stated', ref: stated.version });

  const ranked = db
    .get(releaseEvidence)
    .filter(({ scope }) => isWithin(path, scope) || !others.some((other) => isWithin(other, scope)))
    .map((pin) => ({ pin, rank: rankOf(pin, path) }))
    .sort((left, right) => left.rank - right.rank);
  let floats = false;
  for (const rank of new Set(ranked.map((each) => each.rank))) {
    const pins = ranked.filter((each) => each.rank === rank).map(({ pin }) => pin);
    const readings = pins.map((pin) => resolvePin(tables, pin));
    const found = readings.filter((facts) => facts !== undefined);
    const [first] = found;
    // A copy that cannot be placed shows nothing; any other such pin may be ahead of the tables.
    const isUnplaced = pins.some(({ kind, ref }, at) => !readings[at] && kind !== 'copy' && ref !== '');
    if (first) {
      // Equally good pins that disagree, such as the two ends of an upgrade: either may run.
      const builds = found.some((facts) => facts.builds.length === 0) ? [] : found.flatMap((facts) => facts.builds);
      const firm = first.firm && found.length === readings.length;
      return {
        ...first,
        firm,
        floats: isUnplaced || (floats && !firm),
        builds: [...new Set(builds)],
        newer: found.some(({ newer }) => newer),
      };
    }
    // A fork's commit leaves room for other evidence; a collection that follows master does not.
    if (pins[0]?.kind === 'collection') return FLOATING;
    floats ||= isUnplaced;
  }
  return floats ? FLOATING : undefined;
}

/** The release for a file that is no inventory, such as the variables of a Terraform module. */
export function releaseAt(db: Db, path: string): ToolRelease {
  const tables = loadTables();
  const facts = findRelease(db, tables, path, []);
  return typeof facts === 'object' ? new KubesprayRelease(tables, facts).tool : { coverage: KUBESPRAY, pin: facts };
}
