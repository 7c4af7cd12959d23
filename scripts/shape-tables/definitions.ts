import { parseAllDocuments } from 'yaml';
import type { Draft, Kinds } from './draft.js';

export interface OpenApi {
  readonly type?: string;
  readonly properties?: Readonly<Record<string, OpenApi>>;
  readonly additionalProperties?: OpenApi | boolean;
  readonly items?: OpenApi;
  readonly required?: readonly string[];
  readonly enum?: string[];
  readonly default?: unknown;
  readonly 'x-kubernetes-int-or-string'?: boolean;
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean;
}

interface Definition {
  readonly kind?: string;
  readonly spec: {
    readonly group: string;
    readonly names: { readonly kind: string };
    readonly versions: readonly { readonly name: string; readonly schema?: { readonly openAPIV3Schema: OpenApi } }[];
  };
}

function draftOf(schema: OpenApi): Draft {
  const { type, properties, additionalProperties: others, items, required } = schema;
  return {
    type: schema['x-kubernetes-int-or-string'] ? ['integer', 'string'] : type,
    enum: type === 'string' ? schema.enum : undefined,
    properties:
      properties && Object.fromEntries(Object.entries(properties).map(([name, each]) => [name, draftOf(each)])),
    additionalProperties:
      typeof others === 'object'
        ? draftOf(others)
        : (schema['x-kubernetes-preserve-unknown-fields'] ?? (others === true || undefined)),
    items: items && draftOf(items),
    required: required?.filter((name) => properties?.[name]?.default === undefined),
  };
}

export function draftOfKind(schema: OpenApi): Draft {
  return draftOf({ ...schema, properties: { ...schema.properties, status: {} } });
}

/** The kinds that the CustomResourceDefinitions in a YAML file define. */
export function kindsDefinedIn(text: string): Kinds {
  const kinds: Kinds = {};
  for (const document of parseAllDocuments(text)) {
    const definition = document.toJS() as Definition | null;
    if (definition?.kind !== 'CustomResourceDefinition') continue;
    const { group, names, versions } = definition.spec;
    for (const { name, schema } of versions) {
      if (!schema?.openAPIV3Schema.properties) continue;
      kinds[`${group}/${name} ${names.kind}`] = draftOfKind(schema.openAPIV3Schema);
    }
  }
  return kinds;
}
