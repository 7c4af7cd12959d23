import { childOf, isWithin, nameOf } from '../../core/paths.js';
import { itemsAt, stringAt, type Value } from '../../core/value.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import type { Copy } from '../kustomize/copies.js';
import { artifactGenerators, ownSources } from './sources.js';
import type { FluxTarget } from './tree.js';

/** The alias, and the path up to its first wildcard. */
const PLACE = /^@([\w-]+)\/([^*?[{]*)(.*)$/;

function copyIn(db: Db, item: Value): Copy[] {
  const [from, to] = ['from', 'to'].map((key) => PLACE.exec(stringAt(item, key)?.value ?? ''));
  if (!from || !to) return [];
  const [[, source = '', start = '', pattern], [, , end = '']] = [from, to];
  const [origin, place] = [start.replace(pattern ? /\/?[^/]*$/ : /\/$/, ''), end.replace(/\/$/, '')];
  // As with cp, what is named without a wildcard goes into a folder under its own name.
  const isNested = !pattern && (end === '' || end.endsWith('/') || db.kind(origin) === 'folder');
  return [{ source, from: origin, to: isNested ? childOf(place, nameOf(origin)) : place }];
}

const generatedArtifacts = defineQuery('what each generated artifact is copied from', (db) =>
  db
    .get(artifactGenerators)
    .flatMap(({ root }) => itemsAt(root, 'spec', 'artifacts'))
    .map((artifact) => ({
      name: stringAt(artifact, 'name')?.value ?? '',
      copies: itemsAt(artifact, 'copy').flatMap((item) => copyIn(db, item)),
    })),
);

export const artifactCopies = (db: Db): Copy[][] => db.get(generatedArtifacts).map(({ copies }) => copies);

/** Whether the cluster applies an artifact that holds this file, and that is not followed since its paths differ. */
export function isInUnfollowedArtifact(db: Db, { deliveries }: FluxTarget, path: string): boolean {
  return db
    .get(generatedArtifacts)
    .some(
      ({ name, copies }) =>
        !db.get(ownSources).has(`ExternalArtifact/${name}`) &&
        copies.some(({ from }) => isWithin(path, from)) &&
        deliveries.some(({ owner }) => stringAt(owner.root, 'spec', 'sourceRef', 'name')?.value === name),
    );
}
