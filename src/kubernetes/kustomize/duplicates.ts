import { valueAt, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import type { Db } from '../../workspace/query.js';
import { faults } from './faults.js';
import { keyOf, placeOf, titleOf, type Resource } from './resource.js';

const HELP = 'The build would stop with "may not add resource with an already registered id".';

/** Gathers objects, and notes each that is there already. */
export class Gathering {
  private readonly db: Db;
  private readonly byKey = new Map<string, { resource: Resource; entry: Value | undefined; mayBeRenamed: boolean }>();
  private readonly faulty = new Set<Value | undefined>();

  constructor(db: Db) {
    this.db = db;
  }

  get resources(): Resource[] {
    return [...this.byKey.values()].map(({ resource }) => resource);
  }

  get size(): number {
    return this.byKey.size;
  }

  /** `entry` is what brings it in. */
  add(resource: Resource, entry?: Value, mayBeRenamed = false): void {
    const key = keyOf(resource);
    const earlier = this.byKey.get(key);
    if (!earlier) this.byKey.set(key, { resource, entry, mayBeRenamed });
    else if (!mayBeRenamed && !earlier.mayBeRenamed) this.noteTwice(resource, entry, earlier.resource, earlier.entry);
  }

  private noteTwice(
    resource: Resource,
    entry: Value | undefined,
    first: Resource,
    firstEntry: Value | undefined,
  ): void {
    const [place, firstPlace] = [placeOf(resource), placeOf(first)];
    const isSame = place.file === firstPlace.file && place.start === firstPlace.start;
    if (isSame && this.faulty.has(entry)) return;
    this.faulty.add(entry);
    const at = isSame ? (entry ?? place) : place;
    const isListedTwice =
      isSame && entry?.kind === 'string' && firstEntry?.kind === 'string' && entry.value === firstEntry.value;
    this.db.note(faults, {
      kind: 'duplicate-object',
      at,
      message: isListedTwice
        ? `${quote(entry.value)} is listed twice`
        : `${titleOf(resource)} is ${isSame ? 'included' : 'defined'} twice in one build`,
      help: `${HELP} ${isSame ? 'Include it once.' : 'Rename or remove one of the two, or make the second a patch.'}`,
      related: [
        { at: isSame ? (firstEntry ?? firstPlace) : firstPlace, message: 'The first one' },
        ...(entry && !isSame ? [{ at: entry, message: 'The second one is included here' }] : []),
      ],
      identity: `${resource.kind} ${resource.name}`,
    });
  }
}

/** Notes the objects that `namespace` has made into one, and leaves out all but the first. */
export function withoutCollisions(db: Db, resources: readonly Resource[], namespace: Value): Resource[] {
  const byKey = new Map<string, Resource>();
  for (const resource of resources) {
    const first = byKey.get(keyOf(resource));
    if (!first) byKey.set(keyOf(resource), resource);
    else
      db.note(faults, {
        kind: 'duplicate-object',
        at: namespace,
        message: `This namespace makes two objects into one ${titleOf(resource)}`,
        help: 'The build would stop with "namespace transformation produces ID conflict". It also renames every Namespace object. Set the namespace further down, for each part.',
        related: [first, resource].map(({ written }) => ({
          at: valueAt(written, 'kind') ?? written,
          message: 'One of the two',
        })),
        identity: `namespace of ${resource.kind} ${resource.name}`,
      });
  }
  return [...byKey.values()];
}
