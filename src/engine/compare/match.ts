import type { Cluster } from '../../cluster/cluster.js';
import { groupBy } from '../../core/collections.js';
import { isAtLeast } from '../../core/finding.js';
import { ancestorsOf } from '../../core/paths.js';
import type { Change } from '../../core/subject.js';
import type { Db } from '../../workspace/query.js';
import type { Detection } from '../detection.js';
import { findInherited, hasSpread } from './reach.js';

type Side = keyof Change<unknown>;

/** What is wrong, in words that survive a renamed folder. */
function faultOf({ finding, identity }: Detection): string {
  const folders = ancestorsOf(finding.file).slice(0, -1);
  return `${finding.rule}\0${folders.reduce((text, folder) => text.replaceAll(`${folder}/`, ''), identity)}`;
}

/** A warning that a new release makes an error is news, and so is a fault that is written once more. */
function isNoWorse(before: Detection, after: Detection): boolean {
  const known = new Set(before.diagnostic.instances);
  return (
    isAtLeast(before.finding.severity, after.finding.severity) &&
    (after.diagnostic.instances ?? []).every((instance) => known.has(instance))
  );
}

/** The head's findings that the base had too. Each old finding excuses one new one, so a copy of a mistake is new. */
export function findExisting(
  detections: Change<readonly Detection[]>,
  pairs: readonly Change<Cluster>[],
  sides: Change<Db>,
): Set<Detection> {
  const pairsByFile = (side: Side): ReadonlyMap<string, readonly { index: number }[]> =>
    groupBy(
      pairs.flatMap((pair, index) => [...pair[side].files].map((file) => ({ file, index }))),
      ({ file }) => file,
    );
  const owners = { before: pairsByFile('before'), after: pairsByFile('after') };
  const places: readonly ((detection: Detection, side: Side) => readonly string[])[] = [
    // First the very same line, so that of two equal faults in a file it is the added one that is new.
    ({ finding, source }) => [`${finding.file}\0${source.lineText(finding.line).slice(0, 200)}`],
    ({ finding }) => [finding.file],
    ({ finding }, side) => owners[side].get(finding.file)?.map(({ index }) => String(index)) ?? [],
    // A file that only one side has may have been renamed.
    ({ finding }, side) => (sides[side === 'before' ? 'after' : 'before'].kind(finding.file) ? [] : ['']),
  ];

  const excuses = (before: Detection, after: Detection): boolean =>
    isNoWorse(before, after) && !hasSpread({ before, after }, sides);
  const matched = new Set<Detection>();
  for (const placesOf of places) {
    const keysOf = (detection: Detection, side: Side): string[] =>
      matched.has(detection) ? [] : placesOf(detection, side).map((place) => `${place}\0${faultOf(detection)}`);
    const waiting = groupBy(
      detections.before.toReversed().flatMap((old) => keysOf(old, 'before').map((key) => ({ key, old }))),
      ({ key }) => key,
    );
    for (const detection of detections.after) {
      for (const queue of keysOf(detection, 'after').map((key) => waiting.get(key) ?? [])) {
        const index = queue.findLastIndex(({ old }) => !matched.has(old) && excuses(old, detection));
        const old = index < 0 ? undefined : queue.splice(index, 1)[0]?.old;
        if (!old) continue;
        matched.add(old).add(detection);
        break;
      }
    }
  }
  const unmatched = detections.after.filter((detection) => !matched.has(detection));
  for (const detection of findInherited({ before: detections.before, after: unmatched }, sides, isNoWorse))
    matched.add(detection);
  return new Set(detections.after.filter((detection) => matched.has(detection)));
}
