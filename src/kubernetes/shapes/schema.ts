import type { Plain } from '../../core/value.js';
import type { Window } from '../../core/version.js';

/** The keywords of a JSON schema that we follow. The schemas inside it are still as they were given. */
export interface Shape {
  readonly types: readonly string[];
  readonly format: string | undefined;
  readonly fields: ReadonlyMap<string, unknown>;
  /** The schema of a field that is not in `fields`; false where there may be none. */
  readonly others: unknown;
  readonly required: readonly string[];
  readonly items: unknown;
  readonly choices: readonly Plain[] | undefined;
  readonly minimum: number | undefined;
  readonly maximum: number | undefined;
  readonly allOf: readonly unknown[];
  /** With `oneOf`, which is taken to allow more than one match. */
  readonly anyOf: readonly (readonly unknown[])[];
  /** In our own tables, the fields that only some releases have. */
  readonly releases: Readonly<Partial<Record<string, Window>>>;
}

/** `kubernetes`: an object with `properties` takes no other field, and null stands for "not written". */
export type SchemaDialect = 'json-schema' | 'kubernetes';

/** Gives the shape of a schema or of one inside it, or nothing where anything is allowed. */
export interface Schemas {
  readonly dialect: SchemaDialect;
  shapeOf(schema: unknown): Shape | undefined;
}

type Keywords = Readonly<Partial<Record<string, unknown>>>;

const TYPES = ['string', 'integer', 'number', 'boolean', 'null', 'array', 'object'];

const isKeywords = (value: unknown): value is Keywords =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const keywordsOf = (value: unknown): Keywords => (isKeywords(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const textsOf = (value: unknown): string[] => listOf(value).filter((item) => typeof item === 'string');
const numberOf = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** Only a pointer into the same document is followed. */
function pointedTo(root: unknown, reference: unknown): unknown {
  if (typeof reference !== 'string' || !/^#(?:\/|$)/.test(reference)) return undefined;
  const steps = reference.split('/').slice(1);
  return steps.reduce<unknown>((parent, step) => {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
    return isKeywords(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
  }, root);
}

function othersOf(keywords: Keywords, dialect: SchemaDialect): unknown {
  // No pattern from a repository is run, so any name may be one that a pattern allows.
  if (keywords.patternProperties !== undefined) return true;
  if (keywords['x-kubernetes-preserve-unknown-fields'] === true || keywords['x-kubernetes-embedded-resource'] === true)
    return true;
  return keywords.additionalProperties ?? !(dialect === 'kubernetes' && isKeywords(keywords.properties));
}

function read(keywords: Keywords, root: unknown, dialect: SchemaDialect): Shape {
  const isJson = dialect === 'json-schema';
  const referred = pointedTo(root, keywords.$ref);
  // Up to draft 7, the keywords beside a reference are ignored.
  if (keywords.$ref !== undefined) return { ...read({}, root, dialect), allOf: [referred] };
  const fields = new Map(Object.entries(keywordsOf(keywords.properties)));
  const types = keywords['x-kubernetes-int-or-string'] ? ['integer', 'string'] : textsOf([keywords.type].flat());
  const choices = 'const' in keywords ? [keywords.const] : keywords.enum;
  return {
    types: types.every((type) => TYPES.includes(type)) ? types : [],
    format: Array.isArray(root) && typeof keywords.format === 'string' ? keywords.format : undefined,
    fields,
    others: othersOf(keywords, dialect),
    required: textsOf(keywords.required).filter((name) => isJson || keywordsOf(fields.get(name)).default === undefined),
    items: keywords.prefixItems === undefined ? keywords.items : undefined,
    choices: Array.isArray(choices) ? (choices as Plain[]) : undefined,
    minimum: numberOf(keywords.minimum),
    maximum: numberOf(keywords.maximum),
    // In a CRD they only add conditions to fields that are declared outside them.
    allOf: isJson ? listOf(keywords.allOf) : [],
    anyOf: isJson ? [keywords.anyOf, keywords.oneOf].map(listOf).filter(({ length }) => length > 0) : [],
    releases: Array.isArray(root) ? (keywordsOf(keywords.releases) as Shape['releases']) : {},
  };
}

/**
 * `root` is an untrusted schema, in which whatever is malformed allows anything. Or it is the list of one of our tables,
 * where a number stands for the schema at that position.
 */
export function schemasIn(root: unknown, dialect: SchemaDialect): Schemas {
  const shapes = new Map<Keywords, Shape>();
  return {
    dialect,
    shapeOf(schema) {
      const keywords = typeof schema === 'number' ? listOf(root)[schema] : schema;
      if (!isKeywords(keywords)) return undefined;
      if (!shapes.has(keywords)) shapes.set(keywords, read(keywords, root, dialect));
      return shapes.get(keywords);
    },
  };
}
