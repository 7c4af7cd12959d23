import { memoize } from '../../core/collections.js';
import { itemsAt, stringAt, toPlain, valueAt, type Value } from '../../core/value.js';
import type { Manifest } from '../manifest.js';
import { schemasIn, type Schemas } from './schema.js';
import { typeOf } from './tables.js';

/** One version of a custom kind, as a CustomResourceDefinition in the repository gives it. */
export interface Definition {
  readonly type: string;
  readonly schema: Value;
}

export function definitionsIn({ apiVersion, kind, written }: Manifest): Definition[] {
  if (kind !== 'CustomResourceDefinition' || apiVersion !== 'apiextensions.k8s.io/v1') return [];
  const [group, defined] = [stringAt(written, 'spec', 'group'), stringAt(written, 'spec', 'names', 'kind')];
  return itemsAt(written, 'spec', 'versions').flatMap((version) => {
    const [name, schema] = [stringAt(version, 'name'), valueAt(version, 'schema', 'openAPIV3Schema')];
    if (!group || !defined || !name || schema?.kind !== 'map') return [];
    return { type: typeOf({ apiVersion: `${group.value}/${name.value}`, kind: defined.value }), schema };
  });
}

export const readDefinition = memoize((written: Value): { schema: unknown; schemas: Schemas } => {
  const schema = toPlain(written);
  return { schema, schemas: schemasIn(schema, 'kubernetes') };
});
