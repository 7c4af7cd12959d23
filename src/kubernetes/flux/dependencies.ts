import { itemsAt, valueAt } from '../../core/value.js';
import type { Manifest } from '../manifest.js';
import { isHelmRelease, isKustomization } from './declared.js';
import { referenceIn, type Reference } from './references.js';

export function dependenciesOf(object: Manifest): Reference[] {
  if (!isKustomization(object) && !isHelmRelease(object)) return [];
  return itemsAt(object.root, 'spec', 'dependsOn').flatMap((item) => referenceIn(object, item, object.kind));
}

const SOURCE_FIELDS = [['sourceRef'], ['chartRef'], ['chart', 'spec', 'sourceRef']];

export function sourcesOf(object: Manifest): Reference[] {
  if (!isKustomization(object) && !isHelmRelease(object)) return [];
  return SOURCE_FIELDS.flatMap((path) => referenceIn(object, valueAt(object.root, 'spec', ...path)));
}
