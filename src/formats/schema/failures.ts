import type { ErrorObject } from 'ajv';
import { holdsUnknown } from '../../core/unknowns.js';
import type { Entry, Value } from '../../core/value.js';
import { contentOf, expand, schemasAt, stepsOfPointer, type Schema, type Step, type Subschema } from './subschemas.js';
import type { ValidationOptions } from './violation.js';

/** A value, and the way to it. */
export interface Place {
  readonly value: Value;
  readonly steps: readonly Step[];
  /** The entry whose value it is, unless it is the root or an item of a list. */
  readonly entry: Entry | undefined;
}

/** One of Ajv's errors, placed in the tree. */
export interface Failure extends Place {
  readonly keyword: string;
  readonly params: Readonly<Record<string, unknown>>;
  readonly schema: Schema;
  /** The failures that it sums up, such as those of each alternative. */
  readonly causes: readonly Failure[];
  /** Set if it is about a key of `value`, which `propertyNames` refused. */
  readonly propertyName: string | undefined;
}

function placeOf(root: Value, pointer: string): Place {
  let place: Place = { value: root, steps: [], entry: undefined };
  for (const key of stepsOfPointer(pointer)) {
    const { value, steps } = place;
    const entry = value.kind === 'map' ? value.entries.get(key) : undefined;
    const child = value.kind === 'list' ? value.items[Number(key)] : entry?.value;
    if (!child) break;
    place = { value: child, steps: [...steps, entry ? key : Number(key)], entry };
  }
  return place;
}

/** Whether the verdict of `schemas` on `value` may rest on something that only the real run can see. */
function readsUnknown(schemas: readonly Subschema[], value: Value, root: Schema): boolean {
  const direct = expand(schemas, root);
  const tests = direct.flatMap((schema) => [schema.not, schema.if]).filter((test) => typeof test === 'object');
  const all = [...direct, ...expand(tests, root)];
  if (all.length === 0) return false;
  if (all.some((schema) => 'const' in schema || 'enum' in schema)) return holdsUnknown(value);
  const children: [Step, Value][] =
    value.kind === 'list'
      ? [...value.items.entries()]
      : value.kind === 'map'
        ? [...value.entries].map(([key, entry]) => [key, entry.value])
        : [];
  return (
    value.kind === 'unknown' ||
    children.some(([step, child]) => readsUnknown(schemasAt(all, [step], root), child, root))
  );
}

/** The subschemas whose errors Ajv lists just before the error of this keyword. */
function branchesOf({ keyword, schema, params }: Omit<Failure, 'causes'>): readonly Subschema[] {
  if (keyword === 'anyOf' || keyword === 'oneOf') return schema[keyword] ?? [];
  if (keyword === 'if') return [params.failingKeyword === 'then' ? schema.then : schema.else];
  if (keyword === 'contains') return [{ contains: schema.contains }];
  return keyword === 'propertyNames' ? [schema.propertyNames] : [];
}

function comesFrom(failure: Failure, branches: readonly Subschema[], { steps }: Place, root: Schema): boolean {
  if (steps.some((step, index) => failure.steps[index] !== step)) return false;
  const isFalse = failure.keyword === 'false schema';
  const beneath = failure.steps.slice(steps.length);
  const schemas = schemasAt(branches, isFalse ? beneath.slice(0, -1) : beneath, root);
  if (isFalse) return beneath.length === 0 ? branches.includes(false) : schemas.some(forbidsSomething);
  return schemas.some((schema) => contentOf(schema) === contentOf(failure.schema));
}

function forbidsSomething(schema: Schema): boolean {
  return schema.items === false || Object.values({ ...schema.properties, ...schema.patternProperties }).includes(false);
}

/** Ajv's list is flat. This puts the errors of alternatives and conditions beneath the error that sums them up. */
function nest(errors: readonly ErrorObject[], value: Value, root: Schema): Failure[] {
  const failures: Failure[] = [];
  for (const { instancePath, keyword, params, parentSchema, propertyName } of errors) {
    const schema = typeof parentSchema === 'object' ? (parentSchema as Schema) : {};
    const failure = { ...placeOf(value, instancePath), keyword, params, schema, propertyName };
    const branches = branchesOf(failure);
    const from = failures.findLastIndex((earlier) => !comesFrom(earlier, branches, failure, root)) + 1;
    failures.push({ ...failure, causes: failures.splice(from) });
  }
  return failures;
}

function isExcused(failure: Failure, root: Schema, options: ValidationOptions): boolean {
  const { value, keyword, params, schema } = failure;
  if (value.kind === 'unknown') return keyword !== 'false schema';
  if (options.nullIsAbsent && value.kind === 'null' && failure.entry) return true;
  switch (keyword) {
    case 'type':
      return (
        options.scalarsAreText === true &&
        ['number', 'boolean', 'date'].includes(value.kind) &&
        [params.type].flat().includes('string')
      );
    case 'additionalProperties':
      return (
        options.allowAnchorHolders === true &&
        value.kind === 'map' &&
        value.entries.get(String(params.additionalProperty))?.anchored === true
      );
    case 'uniqueItems':
      return value.kind === 'list' && [params.i, params.j].some((index) => holdsUnknown(value.items[Number(index)]));
    case 'const':
    case 'enum':
      return holdsUnknown(value) && [params.allowedValues ?? [params.allowedValue]].flat().some(isCollection);
    case 'if':
    case 'not':
      return readsUnknown([schema[keyword]], value, root);
    case 'contains':
    case 'oneOf':
      return (keyword === 'contains' || !!params.passingSchemas) && readsUnknown(branchesOf(failure), value, root);
    default:
      return false;
  }
}

function isCollection(data: unknown): boolean {
  return typeof data === 'object' && data !== null;
}

/** Alternatives that all fail in the same way are one failure: "a or b", where Ajv says "not a" and "not b". */
function merged(failure: Failure, branches: readonly (readonly Failure[])[]): Failure | undefined {
  const own = branches.map((branch) => branch.filter(({ steps }) => steps.length === failure.steps.length));
  const each = (...keywords: string[]): Failure['params'][] | undefined => {
    const found = own.flatMap((branch) => branch.find(({ keyword }) => keywords.includes(keyword)) ?? []);
    return found.length === branches.length ? found.map(({ params }) => params) : undefined;
  };
  const allowedValues = each('enum', 'const')?.flatMap((params) => params.allowedValues ?? [params.allowedValue]);
  if (allowedValues) return { ...failure, keyword: 'enum', params: { allowedValues } };
  const type = each('type')?.flatMap((params) => params.type);
  if (type) return { ...failure, keyword: 'type', params: { type } };
  const missing = new Set(each('required')?.map((params) => params.missingProperty));
  return missing.size > 1 && branches.every((branch) => branch.length === 1)
    ? { ...failure, keyword: 'required', params: { missingProperty: [...missing] } }
    : undefined;
}

/** How far an alternative is from what was written. A wrong type or a wrong fixed value says that another one was meant. */
function distance(branch: readonly Failure[]): number {
  return branch.reduce((sum, { keyword }) => sum + (keyword === 'const' ? 100 : 1), 0);
}

function nearestAlternative(failure: Failure, root: Schema, options: ValidationOptions): readonly Failure[] {
  const attributed = branchesOf(failure)
    .map((branch) => failure.causes.filter((cause) => comesFrom(cause, [branch], failure, root)))
    .filter((causes) => causes.length > 0);
  const branches = attributed.map((causes) => simplify(causes, root, options));
  if (branches.some((branch) => branch.length === 0)) return [];
  const ofRightType = branches.filter(
    (branch) => !branch.some(({ keyword, steps }) => keyword === 'type' && steps.length === failure.steps.length),
  );
  const candidates = ofRightType.length > 0 ? ofRightType : branches;
  const one = candidates.length > 1 ? merged(failure, candidates) : undefined;
  return one ? [one] : (candidates.toSorted((left, right) => distance(left) - distance(right))[0] ?? [failure]);
}

function simplify(failures: readonly Failure[], root: Schema, options: ValidationOptions): Failure[] {
  return failures.flatMap((failure) => {
    const { keyword, params, causes } = failure;
    if (isExcused(failure, root, options)) return [];
    if (keyword === 'if' && causes.length > 0) return simplify(causes, root, options);
    if (keyword === 'anyOf' || (keyword === 'oneOf' && !params.passingSchemas))
      return nearestAlternative(failure, root, options);
    return failure;
  });
}

/** The errors that name a fault, without those that only follow from alternatives, conditions or unknown values. */
export function failuresOf(
  errors: readonly ErrorObject[],
  value: Value,
  root: Schema,
  options: ValidationOptions,
): Failure[] {
  return simplify(nest(errors, value, root), root, options);
}
