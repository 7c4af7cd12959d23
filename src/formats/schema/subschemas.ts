import { memoize } from '../../core/collections.js';

/** The keywords that are read here; Ajv does the validating. */
export interface Schema {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, Subschema>>;
  readonly patternProperties?: Readonly<Record<string, Subschema>>;
  readonly additionalProperties?: Subschema;
  readonly propertyNames?: Subschema;
  readonly items?: Subschema | readonly Subschema[];
  readonly contains?: Subschema;
  readonly allOf?: readonly Subschema[];
  readonly anyOf?: readonly Subschema[];
  readonly oneOf?: readonly Subschema[];
  readonly if?: Subschema;
  readonly then?: Subschema;
  readonly else?: Subschema;
  readonly not?: Subschema;
  readonly required?: readonly string[];
  readonly examples?: readonly unknown[];
  readonly deprecated?: boolean;
}

export type Subschema = Schema | boolean | undefined;

/** A key, or a position in a list. */
export type Step = string | number;

export function stepsOfPointer(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

function target(reference: string, root: Schema): Subschema {
  let node: unknown = reference.startsWith('#') ? root : undefined;
  for (const step of stepsOfPointer(reference)) node = (node as Record<string, unknown> | undefined)?.[step];
  return node as Subschema;
}

/** The schemas themselves, and all that they may apply to the same value. */
export function expand(schemas: readonly Subschema[], root: Schema): Schema[] {
  const found = new Set<Schema>();
  const visit = (schema: Subschema): void => {
    if (typeof schema !== 'object' || found.has(schema)) return;
    found.add(schema);
    if (schema.$ref !== undefined) visit(target(schema.$ref, root));
    [schema.allOf, schema.anyOf, schema.oneOf, schema.then, schema.else].flat().forEach(visit);
  };
  schemas.forEach(visit);
  return [...found];
}

function childrenOf(schema: Schema, step: Step): Subschema[] {
  if (typeof step === 'number') return [schema.items, schema.contains].flat();
  if (schema.properties && Object.hasOwn(schema.properties, step)) return [schema.properties[step]];
  return [schema.additionalProperties, ...Object.values(schema.patternProperties ?? {})];
}

/** Every schema beneath `start` that may apply to the value at the end of `steps`. */
export function schemasAt(start: readonly Subschema[], steps: readonly Step[], root: Schema): Schema[] {
  let schemas = expand(start, root);
  for (const step of steps) {
    const children = schemas.flatMap((schema) => childrenOf(schema, step));
    schemas = expand(children, root);
  }
  return schemas;
}

/** A precompiled validator holds a copy of each definition, so schemas are told apart by content. */
export const contentOf = memoize((schema: Schema) => JSON.stringify(schema));

/** The keys worth proposing: those that are neither forbidden nor deprecated. */
export function currentKeys(schema: Schema): string[] {
  return Object.entries(schema.properties ?? {})
    .filter(([, child]) => (typeof child === 'object' ? !child.deprecated : child))
    .map(([key]) => key);
}

const DEEPEST_HOME = 8;

/** For each key of the schema, the paths of the mappings that have it. A list's items are the step `[]`. */
export const homesOfKeys = memoize((root: Schema) => {
  const homes = new Map<string, (readonly string[])[]>();
  const queue = [{ schemas: expand([root], root), path: [] as string[], above: new Set<Schema>() }];
  // A schema from a repository may refer to itself in ways that multiply, so the search is bounded.
  for (let next = 0; next < 5000; next += 1) {
    const place = queue[next];
    if (!place) break;
    const { path, above } = place;
    const schemas = place.schemas.filter((schema) => !above.has(schema));
    const keys = new Set(schemas.flatMap(currentKeys));
    for (const key of keys) homes.set(key, [...(homes.get(key) ?? []), path]);
    if (path.length >= DEEPEST_HOME) continue;
    const seen = new Set([...above, ...schemas]);
    for (const step of [...keys, 0]) {
      const children = schemasAt(schemas, [step], root);
      if (children.some(({ properties, items }) => properties ?? items))
        queue.push({ schemas: children, path: [...path, typeof step === 'number' ? '[]' : step], above: seen });
    }
  }
  return homes;
});
