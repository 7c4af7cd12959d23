import type { Draft } from '../shape-tables/draft.js';

export interface JsonSchema {
  readonly $ref?: string;
  readonly type?: string | string[];
  readonly properties?: Record<string, JsonSchema>;
  readonly patternProperties?: unknown;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly items?: JsonSchema;
  readonly allOf?: JsonSchema[];
  readonly anyOf?: JsonSchema[];
  readonly oneOf?: JsonSchema[];
}

const typesOf = ({ type }: Draft): string[] => [type ?? []].flat();
const allows = (draft: Draft, type: string): boolean => !draft.type || typesOf(draft).includes(type);

function othersOfAny(objects: readonly Draft[]): Draft['additionalProperties'] {
  const open = objects.map((each) => each.additionalProperties).filter((others) => others !== false);
  if (open.length === 0) return objects.length > 0 ? false : undefined;
  return open.every((others) => typeof others === 'object') ? anyOf(open) : undefined;
}

/** One schema that accepts at least what any of these does. */
export function anyOf(drafts: readonly Draft[]): Draft {
  if (drafts.length <= 1) return drafts[0] ?? {};
  const objects = drafts.filter((draft) => allows(draft, 'object'));
  const lists = drafts.filter((draft) => allows(draft, 'array'));
  const names = new Set(objects.flatMap(({ properties = {} }) => Object.keys(properties)));
  const field = (name: string): Draft =>
    anyOf(
      objects.flatMap(
        ({ properties, additionalProperties: others }) =>
          properties?.[name] ?? (others === false ? [] : typeof others === 'object' ? others : {}),
      ),
    );
  const items = lists.flatMap((list) => list.items ?? []);
  return {
    type: drafts.every(({ type }) => type) ? [...new Set(drafts.flatMap(typesOf))] : undefined,
    properties: names.size > 0 ? Object.fromEntries([...names].map((name) => [name, field(name)])) : undefined,
    additionalProperties: othersOfAny(objects),
    items: items.length > 0 && items.length === lists.length ? anyOf(items) : undefined,
  };
}

/** One schema that accepts at least what both do. */
function both(left: Draft, right: Draft): Draft {
  const properties = { ...left.properties };
  for (const [name, draft] of Object.entries(right.properties ?? {}))
    properties[name] = both(properties[name] ?? {}, draft);
  return {
    type: left.type ?? right.type,
    properties: Object.keys(properties).length > 0 ? properties : undefined,
    additionalProperties: left.additionalProperties ?? right.additionalProperties,
    items: left.items ?? right.items,
  };
}

/** Names and types, without references or alternatives. */
export function flatten(schema: JsonSchema, follow: (reference: string) => Draft): Draft {
  if (schema.$ref !== undefined) return follow(schema.$ref);
  const inner = (part: JsonSchema): Draft => flatten(part, follow);
  const { type, properties, items, additionalProperties: others, allOf = [] } = schema;
  const own: Draft = {
    type,
    properties: properties && Object.fromEntries(Object.entries(properties).map(([name, part]) => [name, inner(part)])),
    additionalProperties: schema.patternProperties ? true : typeof others === 'object' ? inner(others) : others,
    items: items && inner(items),
  };
  const alternatives = [schema.anyOf, schema.oneOf].map((parts = []) => anyOf(parts.map(inner)));
  return [...allOf.map(inner), ...alternatives].reduce(both, own);
}
