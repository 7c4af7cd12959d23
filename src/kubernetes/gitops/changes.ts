import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../core/collections.js';
import { pairByKey, type Change } from '../../core/subject.js';
import { toPlain } from '../../core/value.js';
import { defineComparison } from '../../workspace/query.js';
import type { Manifest } from '../manifest.js';
import { targets, type Target } from '../target.js';
import { identityOf } from './objects.js';

/** What a change does to the objects that one cluster gets. */
export interface TargetChange extends Change<Target> {
  /** False where one side has a broken part that the other lacks, so that objects only seem to come or go. */
  readonly isComparable: boolean;
  readonly added: readonly Manifest[];
  readonly removed: readonly Manifest[];
  readonly renamed: readonly Change<Manifest>[];
  readonly changed: readonly Manifest[];
}

const HASH = /-[a-z\d]{10}$/;

/** A generated object stays the same one when its content, and so its name, changes. */
function lastingIdentityOf(object: Manifest): string | undefined {
  return object.history?.hash === 'added' ? identityOf(object)?.replace(HASH, '') : identityOf(object);
}

function byIdentity({ objects }: Target): Map<string, Manifest> {
  return new Map([...groupBy(objects, lastingIdentityOf)].map(([identity, [object]]) => [identity, object]));
}

/** The parts that should be seen and are not. A chart's objects are never seen, on either side. */
function blindSpotsOf({ gaps }: Target): Set<string> {
  return new Set(
    gaps
      .filter(({ kind }) => kind === 'broken')
      .map(({ at }) => `${at.file.path} ${at.file.text.slice(at.start, at.end)}`),
  );
}

function compare({ before, after }: Change<Target>): TargetChange {
  const [olds, news] = [byIdentity(before), byIdentity(after)];
  const only = (side: typeof olds, other: typeof olds): Manifest[] =>
    [...side].flatMap(([key, object]) => (other.has(key) ? [] : object));
  const [gone, come] = [only(olds, news), only(news, olds)];
  const renamed = pairByKey(gone, come, ({ kind, written }) => `${kind} ${written.file.path}`);
  const paired = new Set(renamed.flatMap((pair) => [pair.before, pair.after]));
  const changed = [...news].flatMap(([key, object]) => {
    const old = olds.get(key)?.written;
    return !old || old === object.written || isDeepStrictEqual(toPlain(old), toPlain(object.written)) ? [] : object;
  });
  return {
    before,
    after,
    isComparable: isDeepStrictEqual(blindSpotsOf(before), blindSpotsOf(after)),
    added: come.filter((object) => !paired.has(object)),
    removed: gone.filter((object) => !paired.has(object)),
    renamed,
    changed,
  };
}

/** For each cluster that both revisions have, and whose objects differ. */
export const targetChanges = defineComparison('changes to what clusters get', ({ before, after }) =>
  pairByKey(before.get(targets), after.get(targets), ({ tool, path, destination }) =>
    [tool, path, destination].join('\0'),
  )
    .map(compare)
    .filter(({ added, removed, renamed, changed }) =>
      [added, removed, renamed, changed].some(({ length }) => length > 0),
    ),
);
