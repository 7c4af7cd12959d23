import { listOf, quote } from '../../core/wording.js';
import { schemasAt, type Schema, type Subschema } from '../../formats/schema/subschemas.js';
import { toPlain, walk, type StringValue, type Value } from '../../core/value.js';
import { mistake, suggestion } from '../config/mistake.js';
import type { ClusterSummary } from '../report.js';
import { keysNamedBy, withConditions } from './unjudged.js';

type ShapeOf<T> = T extends readonly (infer Item)[]
  ? [ShapeOf<Item>]
  : T extends object
    ? { [Key in keyof T]-?: ShapeOf<T[Key]> }
    : true;
type Shape = true | Shape[] | { [key: string]: Shape };

const CLUSTER: ShapeOf<Omit<ClusterSummary, 'evidence'>> = {
  name: true,
  path: true,
  installer: true,
  version: true,
  kubernetesVersion: true,
  live: true,
  nodes: { 'control-plane': [true], etcd: [true], worker: [true] },
  network: {
    plugin: true,
    apiEndpoint: true,
    pods: [true],
    services: [true],
    nodes: [true],
    pools: [{ name: true, addresses: [true] }],
  },
};

function placeOf(name: string, schema: Value): Value {
  const places: Value[] = [];
  walk(schema, (value, entry) => {
    if (entry?.key.value === name) places.push(entry.key);
    else if (!entry && value.kind === 'string' && value.value === name) places.push(value);
  });
  return places[0] ?? schema;
}

/** A schema that names a field which clusters lack would always pass, or always fail. */
export function checkClusterFields(schema: Value): void {
  const root = toPlain(schema) as Schema;
  function visit(start: readonly Subschema[], shape: Shape, path: readonly string[]): void {
    const schemas = withConditions(start, root);
    const fields = shape === true || Array.isArray(shape) ? {} : shape;
    const names = Object.keys(fields);
    const unknown = schemas.flatMap(keysNamedBy).find((name) => !names.includes(name));
    if (unknown !== undefined) {
      const known = names.length > 0 ? ` The fields there are ${listOf(names, 'and', names.length)}.` : '';
      const field = quote([...path, unknown].join('.'));
      throw mistake(placeOf(unknown, schema), `A cluster has no field ${field}.${suggestion(unknown, names)}${known}`);
    }
    if (Array.isArray(shape)) for (const item of shape) visit(schemasAt(schemas, [0], root), item, path);
    for (const [name, child] of Object.entries(fields)) {
      const declared = schemas.map(({ properties }) => properties?.[name]);
      visit(declared, child, [...path, name]);
    }
  }
  visit([root], CLUSTER, []);
}

/** As `checkClusterFields`, for a field that a comparison names. */
export function checkClusterField(field: StringValue): void {
  let shape: Shape = CLUSTER;
  for (const key of field.value.split('.')) {
    const item: Shape | undefined = Array.isArray(shape) ? shape[0] : shape;
    const fields: Record<string, Shape> = typeof item === 'object' && !Array.isArray(item) ? item : {};
    const next: Shape | undefined = Object.hasOwn(fields, key) ? fields[key] : undefined;
    if (next === undefined)
      throw mistake(field, `A cluster has no field ${quote(field.value)}.${suggestion(key, Object.keys(fields))}`);
    shape = next;
  }
}
