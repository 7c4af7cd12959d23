import { ancestorsOf, isWithin } from '../../../source/paths.js';
import type { Context } from '../../system.js';
import { evidenceIn, type Evidence } from './evidence.js';
import { resolvePin, type Pin } from './pin.js';
import type { ReleaseFacts } from './release.js';
import type { Tables } from './tables.js';

const MOST_TRUSTED_FIRST: readonly Pin['kind'][] = ['submodule', 'copy', 'collection', 'image', 'hint'];

/** Lower is better: a pin before a hint, then one in a folder that holds the inventory, the nearest, the most trusted. */
function rankOf({ kind, scope }: Evidence, path: string): number {
  const folders = [path, ...ancestorsOf(path)];
  const distance = folders.findIndex((folder) => isWithin(scope, folder));
  const tier = Number(kind === 'hint') * 2 + Number(!isWithin(path, scope));
  return (tier * folders.length + distance) * MOST_TRUSTED_FIRST.length + MOST_TRUSTED_FIRST.indexOf(kind);
}

/** The release for the inventory at `path`. `others` are the repository's other Kubespray inventories. */
export async function findRelease(
  context: Context,
  tables: Tables,
  path: string,
  others: readonly string[],
): Promise<ReleaseFacts | undefined> {
  const stated = context.statedRelease('kubespray', path);
  if (stated) return resolvePin(tables, { ...stated, kind: 'stated', ref: stated.version });

  const ranked = evidenceIn(context)
    .filter(({ scope }) => isWithin(path, scope) || !others.some((other) => isWithin(other, scope)))
    .map((pin) => ({ pin, rank: rankOf(pin, path) }))
    .sort((left, right) => left.rank - right.rank);
  for (const rank of new Set(ranked.map((each) => each.rank))) {
    const pins = ranked.filter((each) => each.rank === rank).map(({ pin }) => pin);
    const readings = await Promise.all(pins.map((pin) => resolvePin(tables, pin)));
    const found = readings.filter((facts) => facts !== undefined);
    const [first] = found;
    if (first) {
      // Equally good pins that disagree, such as the two ends of an upgrade: either may run.
      const builds = found.some((facts) => facts.builds.length === 0) ? [] : found.flatMap((facts) => facts.builds);
      const firm = first.firm && found.length === readings.length;
      return { ...first, firm, builds: [...new Set(builds)], newer: found.some(({ newer }) => newer) };
    }
    // A fork's commit leaves room for other evidence; a collection that follows master does not.
    if (pins[0]?.kind === 'collection') return undefined;
  }
  return undefined;
}
