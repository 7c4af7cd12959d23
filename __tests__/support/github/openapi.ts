import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';

const path = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json');
// Ajv reads these two keywords more narrowly than OpenAPI does. Without them, the schemas allow nothing more.
const description = JSON.parse(readFileSync(path, 'utf8').replace(/"(nullable|discriminator)":/g, '"x-$1":'));

const bodies = addFormats(new Ajv({ strict: false, allErrors: true }));
const queries = addFormats(new Ajv({ strict: false, coerceTypes: true }));

const resolve = (node) =>
  node.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((parent, key) => parent[key], description)
    : node;

/** Fields that a schema does not name. GitHub drops them silently, which would hide a misspelling. */
function strangers(schema, value, where): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => strangers(schema.items ?? {}, item, where));
  if (!schema.properties || typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) =>
    key in schema.properties
      ? strangers(schema.properties[key], child, `${where}.${key}`)
      : [`unknown ${where}.${key}`],
  );
}

/** How a request departs from GitHub's published description of its API. */
export function departures(method: string, template: string, query: URLSearchParams, body: unknown): string[] {
  const operation = description.paths[template]?.[method.toLowerCase()];
  if (!operation) return ['no such operation'];

  const parameters = (operation.parameters ?? []).map(resolve).filter((parameter) => parameter.in === 'query');
  const inQuery = [...query].flatMap(([name, value]) => {
    const schema = parameters.find((parameter) => parameter.name === name)?.schema;
    return schema && queries.validate(schema, value) ? [] : [`bad query parameter ${name}=${value}`];
  });

  const schema = operation.requestBody?.content['application/json'].schema;
  if (!schema) return [...inQuery, ...(body === undefined ? [] : ['unexpected body'])];
  return [
    ...inQuery,
    ...(bodies.validate(schema, body) ? [] : [bodies.errorsText()]),
    ...strangers(schema, body, 'body'),
  ];
}
