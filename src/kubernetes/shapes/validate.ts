import { isUnfilled } from '../../core/classify.js';
import { memoize } from '../../core/collections.js';
import { LIMITS } from '../../core/limits.js';
import { textOf, type Span } from '../../core/source-file.js';
import { isScalar, walk, type MapValue, type Value } from '../../core/value.js';
import type { Window } from '../../core/version.js';
import type { Violation } from '../../formats/schema/violation.js';
import { FORMATS, isStandIn } from './formats.js';
import { schemasIn, type Schemas, type Shape } from './schema.js';
import {
  missingField,
  nameOf,
  outOfRange,
  pathOf,
  unknownField,
  wrongChoice,
  wrongType,
  type Place,
} from './violations.js';

/** A field that is written, and that only some releases have. */
export interface DatedField extends Window {
  readonly at: Span;
  readonly name: string;
}

export interface Validation {
  readonly violations: readonly Violation[];
  readonly dated: readonly DatedField[];
}

const TYPE_OF = { string: 'string', date: 'string', boolean: 'boolean', null: 'null', list: 'array', map: 'object' };
/** `{{ x }}`, `[[ x ]]` and `{x}` are other tools' templates, which happen to read as YAML collections. */
const TEMPLATE = /^(?:\{\{|\[\[|\{%|\{[\w.\s-]+\}$|\[[A-Z_-]+\]$)/;

function hasType(value: Value, types: readonly string[]): boolean {
  if (types.length === 0 || value.kind === 'unknown') return true;
  if (value.kind !== 'number') return types.includes(TYPE_OF[value.kind]);
  return types.includes('number') || (types.includes('integer') && Number.isInteger(value.value));
}

function isFilledLater(value: Value): boolean {
  return value.kind === 'string' ? isStandIn(value.value) : !isScalar(value) && TEMPLATE.test(textOf(value));
}

/** One value against one schema. It stops early, with no more faults, on a schema that would take too long. */
class Validator {
  readonly dated: DatedField[] = [];
  private stepsLeft: number;
  private readonly schemas: Schemas;
  private readonly nullIsAbsent: boolean;

  constructor(schemas: Schemas, steps: number) {
    this.stepsLeft = steps;
    this.schemas = schemas;
    this.nullIsAbsent = schemas.dialect === 'kubernetes';
  }

  check(place: Place, schema: unknown, depth = 0): Violation[] {
    const { value } = place;
    const shape = this.schemas.shapeOf(schema);
    this.stepsLeft -= 1;
    if (!shape || this.stepsLeft < 0 || depth > LIMITS.nesting) return [];
    if (value.kind === 'unknown' || (value.kind === 'null' && this.nullIsAbsent)) return [];
    if (!hasType(value, shape.types)) return isFilledLater(value) ? [] : [wrongType(place, shape.types)];
    const formatFaults = FORMATS[shape.format ?? '']?.(value, nameOf(place)) ?? [];
    if (formatFaults.length + shape.allOf.length + shape.anyOf.length === 0)
      return this.contents(place, shape, depth + 1);
    return [
      ...formatFaults.map((fault): Violation => ({ ...fault, kind: 'pattern', path: pathOf(place), value })),
      ...this.contents(place, shape, depth + 1),
      ...shape.allOf.flatMap((part) => this.check(place, part, depth + 1)),
      ...shape.anyOf.flatMap((branches) => this.alternatives(place, branches, depth + 1)),
    ];
  }

  private contents(place: Place, shape: Shape, depth: number): Violation[] {
    const { value } = place;
    if (value.kind === 'map') return this.fields({ ...place, value }, shape, depth);
    if (value.kind === 'list')
      return value.items.flatMap((item, step) =>
        this.check({ value: item, at: firstKeyOf(item), step, parent: place }, shape.items, depth),
      );
    if (value.kind === 'unknown') return [];
    const { choices, minimum = -Infinity, maximum = Infinity } = shape;
    const isUnset = this.nullIsAbsent && value.value === '';
    if (choices && !choices.includes(value.value) && !isUnset && !isUnfilled(String(value.value), 'name')) {
      this.stepsLeft -= Math.min(choices.length, LIMITS.schemaCandidates);
      return [wrongChoice(place, value, choices)];
    }
    if (value.kind !== 'number') return [];
    if (value.value < minimum) return [outOfRange(place, `at least ${minimum}`)];
    return value.value > maximum ? [outOfRange(place, `at most ${maximum}`)] : [];
  }

  private fields(place: Place & { readonly value: MapValue }, shape: Shape, depth: number): Violation[] {
    const { entries } = place.value;
    const found: Violation[] = [];
    const meant = new Set<string | undefined>();
    for (const [name, entry] of entries) {
      const schema = shape.fields.has(name) ? shape.fields.get(name) : shape.others;
      const child = { value: entry.value, at: entry.key, step: name, parent: place, within: shape };
      if (schema !== false) for (const violation of this.check(child, schema, depth)) found.push(violation);
      else if (isUnfilled(name, 'name')) return found;
      else {
        this.stepsLeft -= shape.fields.size;
        if (this.stepsLeft < 0) return found;
        const violation = unknownField(place, entry, shape, this.schemas);
        found.push(violation);
        meant.add(violation.suggestion);
      }
      if (Object.hasOwn(shape.releases, name) && entry.value.kind !== 'null')
        this.dated.push({ ...shape.releases[name], name, at: entry.key });
    }
    // A field that is misspelt, or that lies too deep, is one fault.
    for (const { belongsUnder, path } of found) if (belongsUnder) meant.add(path.at(-1));
    const isAbsent = (name: string): boolean =>
      !entries.has(name) || (this.nullIsAbsent && entries.get(name)?.value.kind === 'null');
    this.stepsLeft -= shape.required.length;
    if (this.stepsLeft < 0) return found;
    const absent = shape.required.filter(isAbsent).slice(0, LIMITS.missingFields);
    if (found.length === 0) return absent.map((name) => missingField(place, name));
    const depthHere = pathOf(place).length;
    const strays = found.flatMap(({ belongsUnder, path }) =>
      belongsUnder && path.length === depthHere + 1 ? path.slice(-1) : [],
    );
    const missing = strays.length > 0 ? [] : absent.filter((name) => !meant.has(name));
    // A field that lies one level too high is not also missing where it belongs.
    const isExplained = ({ kind, path }: Violation): boolean =>
      kind === 'missing-key' && path.length === depthHere + 2 && strays.includes(path.at(-1) ?? '');
    return [...found.filter((each) => !isExplained(each)), ...missing.map((name) => missingField(place, name))];
  }

  /** If none matches, the faults against the only one of the right type, or else against the nearest. */
  private alternatives(place: Place, branches: readonly unknown[], depth: number): Violation[] {
    const results = branches.map((branch) => this.check(place, branch, depth));
    const { length } = pathOf(place);
    const ofRightType = results.filter(
      (each) => !each.some(({ kind, path }) => kind === 'type' && path.length === length),
    );
    if (ofRightType.length > 0) return ofRightType.reduce((best, each) => (each.length < best.length ? each : best));
    const types = branches.map((branch) => this.schemas.shapeOf(branch)?.types ?? []);
    return types.every((each) => each.length > 0) ? [wrongType(place, [...new Set(types.flat())])] : (results[0] ?? []);
  }
}

function firstKeyOf(value: Value): Span {
  return (value.kind === 'map' ? value.entries.values().next().value?.key : undefined) ?? value;
}

/** In proportion to the value, so that many small objects cannot each take long over one schema. Our own tables are trusted. */
function stepsFor({ value }: Place, schema: unknown): number {
  if (typeof schema === 'number') return LIMITS.schemaSteps;
  let steps = 10 * LIMITS.schemaStepsOfValue;
  walk(value, () => (steps += LIMITS.schemaStepsOfValue));
  return Math.min(steps, LIMITS.schemaSteps);
}

export function validate(place: Place, schema: unknown, schemas: Schemas): Validation {
  const validator = new Validator(schemas, stepsFor(place, schema));
  return { violations: validator.check(place, schema).slice(0, LIMITS.violations), dated: validator.dated };
}

const jsonSchemasIn = memoize((root: object) => schemasIn(root, 'json-schema'));

/**
 * The faults of a value against a JSON schema from the repository, such as a chart's `values.schema.json`. Unknown values
 * pass. Patterns, formats, conditions and references to other documents are not followed, and allow anything.
 */
export function checkAgainstSchema(value: Value, schema: unknown): readonly Violation[] {
  if (typeof schema !== 'object' || schema === null || Array.isArray(schema)) return [];
  return validate({ value, at: firstKeyOf(value) }, schema, jsonSchemasIn(schema)).violations;
}
