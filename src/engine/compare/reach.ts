import { effectiveInventories } from '../../ansible/discovery/registry.js';
import type { Definition, Inventory } from '../../ansible/index.js';
import { groupBy, memoize } from '../../core/collections.js';
import { traceToFile } from '../../core/source-file.js';
import type { Change } from '../../core/subject.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Detection } from '../detection.js';

/** The hosts that take their value from one definition. */
interface Reach {
  readonly definition: Definition;
  readonly inventory: Inventory;
  readonly hosts: readonly string[];
}

interface Place {
  readonly file: string;
  readonly line: number;
}

const keyOf = ({ file, line }: Place): string => `${file}\0${line}`;

function linesOf({ at, value }: Definition): Place[] {
  const { file, start, end } = traceToFile(
    at.file.span(at.start, value.file === at.file ? Math.max(value.end - 1, at.start) : at.start),
  ).span;
  const [first, last] = [file.position(start).line, file.position(end).line];
  return Array.from({ length: last - first + 1 }, (_, index) => ({ file: file.path, line: first + index }));
}

const reachesByLine = memoize((inventory: Inventory) => {
  const takers = new Map<Definition, string[]>();
  for (const host of inventory.hosts.values())
    for (const definition of inventory.variables(host).values()) {
      if (!takers.has(definition)) takers.set(definition, []);
      takers.get(definition)?.push(host.name);
    }
  const reaches = [...takers]
    .filter(([{ layer }]) => layer !== 'default')
    .flatMap(([definition, hosts]) => linesOf(definition).map((place) => ({ place, definition, inventory, hosts })));
  return groupBy(reaches, ({ place }) => keyOf(place));
});

const inventoriesByFile = defineQuery('inventories by any of their files', (db) =>
  groupBy(
    db.get(effectiveInventories).flatMap((inventory) => [...inventory.files].map((file) => ({ file, inventory }))),
    ({ file }) => file,
  ),
);

function reachesAt(place: Place, db: Db): Reach[] {
  const readers = db.get(inventoriesByFile).get(place.file) ?? [];
  return readers.flatMap(({ inventory }) => reachesByLine(inventory).get(keyOf(place)) ?? []);
}

function isForHost({ definition: { layer } }: Reach): boolean {
  return layer === 'inline-host' || layer === 'host-vars';
}

function hasHost(reaches: readonly Reach[], name: string): boolean {
  return reaches.some(({ inventory }) => inventory.hosts.has(name));
}

/** Whether a faulty variable has moved to where other hosts take it. A renamed host or group is no move. */
export function hasSpread({ before, after }: Change<Detection>, sides: Change<Db>): boolean {
  if (before.finding.file === after.finding.file && before.source.text === after.source.text) return false;
  const [olds, news] = [reachesAt(before.finding, sides.before), reachesAt(after.finding, sides.after)];
  if (olds.length === 0) return false;
  const inventoriesIn = (reaches: readonly Reach[]): number => new Set(reaches.map(({ inventory }) => inventory)).size;
  if (before.finding.file !== after.finding.file && inventoriesIn(news) > inventoriesIn(olds)) return true;
  const owners = new Set(olds.map(({ definition }) => definition.owner));
  if (news.every(({ definition }) => owners.has(definition.owner))) return false;

  const reached = new Set(olds.flatMap(({ hosts }) => hosts));
  const gained = [...new Set(news.flatMap(({ hosts }) => hosts))].filter((name) => !reached.has(name));
  const gone = [...reached].filter((name) => !hasHost(news, name));
  return gained.length > gone.length || gained.some((name) => hasHost(olds, name));
}

/** The words of a finding, without the hosts that it names or counts. */
function withoutHosts(identity: string, reaches: readonly Reach[]): string {
  return identity
    .replace(/"([^"]+)"/g, (quoted, name: string) => (hasHost(reaches, name) ? '\0' : quoted))
    .replace(/\0(?:(?:, | and )(?:\0|\d+ (?:more|others?)(?: hosts?)?))*|\b\d+ (?:other )?(?:host|node)s?\b/g, '');
}

/** The findings on a group's variable that the base had there too, and that only name other hosts now. */
export function findInherited(
  detections: Change<readonly Detection[]>,
  sides: Change<Db>,
  isNoWorse: (before: Detection, after: Detection) => boolean,
): Detection[] {
  const lineOf = ({ finding: { rule, file, line }, source }: Detection): string =>
    [rule, file, source.lineText(line).slice(0, 200)].join('\0');
  const twins = groupBy(detections.before, lineOf);
  return detections.after.filter((detection) => {
    const candidates = twins.get(lineOf(detection));
    // The same words once more are a copy, not another host.
    if (!candidates || candidates.some(({ identity }) => identity === detection.identity)) return false;
    const reaches = reachesAt(detection.finding, sides.after);
    const causes = detection.finding.related.flatMap((place) => reachesAt(place, sides.after));
    if (reaches.length === 0 || [...reaches, ...causes].some(isForHost)) return false;
    const fault = withoutHosts(detection.identity, reaches);
    return candidates.some((old) => {
      const olds = reachesAt(old.finding, sides.before);
      const isSameGroup = olds[0]?.definition.owner === reaches[0]?.definition.owner;
      return isSameGroup && isNoWorse(old, detection) && withoutHosts(old.identity, olds) === fault;
    });
  });
}
