import { isCutShort } from '../../ansible/templating/index.js';
import type { Diagnostic, Located } from '../../core/diagnostic.js';
import { count, listOf, quote } from '../../core/wording.js';
import { expand, schemasAt, type Schema, type Step, type Subschema } from '../../formats/schema/subschemas.js';
import { memoize } from '../../core/collections.js';
import { walk, type UnknownValue, type Value } from '../../core/value.js';
import type { Candidate } from './candidate.js';

/** Why a policy could not give its verdict on something. */
export interface Gap {
  /** Absent where not even the candidates are known. */
  readonly candidate?: Candidate;
  readonly at: Located;
  /** The inventory whose hosts are not all known. */
  readonly within?: string;
  readonly cause: string;
  /** The files do show it, and one of our limits is the cause. */
  readonly isLimit?: boolean;
}

const ANNOTATION = /^(?:title|description|default|examples|deprecated|definitions|\$\w+)$/;
const REASONS: Record<UnknownValue['reason'], string> = {
  token: 'is filled in by a script',
  placeholder: 'is a placeholder',
  redacted: 'is redacted',
  vault: 'is encrypted with Ansible Vault',
  encrypted: 'is encrypted',
  template: 'is a template that only the real run can evaluate',
  environment: 'comes from the environment',
  expression: 'is not shown by the repository',
};

/** The schemas that apply to one value, with those that only test it. */
export function withConditions(schemas: readonly Subschema[], root: Schema): Schema[] {
  const all = new Set(expand(schemas, root));
  for (const schema of all) {
    const dependencies = Object.values(dependenciesOf(schema)).filter((each): each is Schema => !Array.isArray(each));
    for (const test of expand([schema.not, schema.if, ...dependencies], root)) all.add(test);
  }
  return [...all];
}

function dependenciesOf(schema: Schema): Readonly<Record<string, Subschema | string[]>> {
  return (schema as { dependencies?: Record<string, Subschema | string[]> }).dependencies ?? {};
}

/** The keys of a mapping that a schema speaks of. */
export function keysNamedBy(schema: Schema): string[] {
  const dependencies = Object.entries(dependenciesOf(schema));
  return [
    ...Object.keys(schema.properties ?? {}),
    ...(schema.required ?? []),
    ...dependencies.flatMap(([key, needs]) => [key, ...(Array.isArray(needs) ? needs : [])]),
  ];
}

const holdsUnknown: (value: Value) => boolean = memoize((value: Value) => childrenOf(value).some(isOrHoldsUnknown));
const isOrHoldsUnknown = ([, value]: readonly [Step, Value]): boolean =>
  value.kind === 'unknown' || ((value.kind === 'list' || value.kind === 'map') && holdsUnknown(value));

function childrenOf(value: Value): [Step, Value][] {
  if (value.kind === 'list') return [...value.items.entries()];
  return value.kind === 'map' ? [...value.entries].map(([key, entry]) => [key, entry.value]) : [];
}

/** The unknown values that the schema has something to say about, each with its keys. */
function unknownsRead(
  value: Value,
  start: readonly Subschema[],
  root: Schema,
  path: string[],
): [string, UnknownValue][] {
  const schemas = withConditions(start, root);
  const keywords = schemas.flatMap((schema) => Object.keys(schema)).filter((keyword) => !ANNOTATION.test(keyword));
  if (keywords.length === 0) return [];
  if (value.kind === 'unknown' || keywords.some((keyword) => /^(?:const|enum|uniqueItems)$/.test(keyword))) {
    const found: [string, UnknownValue][] = [];
    walk(value, (part) => {
      if (part.kind === 'unknown') found.push([path.join('.'), part]);
    });
    return found;
  }
  return childrenOf(value)
    .filter(isOrHoldsUnknown)
    .flatMap(([step, child]) =>
      unknownsRead(child, schemasAt(schemas, [step], root), root, typeof step === 'string' ? [...path, step] : path),
    );
}

export function unknownGap(candidate: Candidate, path: string, unknown: UnknownValue): Gap {
  const isLimit = isCutShort(unknown);
  const reason = isLimit ? `ran into the limit of ${unknown.limit}` : REASONS[unknown.reason];
  return { candidate, at: unknown, isLimit, cause: `${path === '' ? 'the document' : quote(path)} ${reason}` };
}

export function defaultGap(candidate: Candidate, name: string): Gap {
  return {
    candidate,
    at: candidate.value,
    cause: `${quote(name)} is not set, and the installer's default for it is unknown`,
  };
}

/** What the schema could not see of a candidate. `lacksKey` says that a required key was not found in it. */
export function gapsIn(candidate: Candidate, root: Schema, lacksKey: boolean): Gap[] {
  const { value, mayHoldMore, mayDefault = [] } = candidate;
  const named = withConditions([root], root).flatMap(keysNamedBy);
  const gaps = [
    ...unknownsRead(value, [root], root, []).map(([path, unknown]) => unknownGap(candidate, path, unknown)),
    ...mayDefault.filter((name) => named.includes(name)).map((name) => defaultGap(candidate, name)),
  ];
  if (mayHoldMore === undefined || value.kind !== 'map') return gaps;
  const mayBeHidden = named.some((key) => !value.entries.has(key));
  return lacksKey || mayBeHidden ? [...gaps, { candidate, at: value, cause: mayHoldMore }] : gaps;
}

/** One diagnostic for all of a policy's gaps of one kind. */
export function summaryOf(id: string, noun: string, gaps: readonly [Gap, ...Gap[]]): Diagnostic {
  const [{ at, isLimit }] = gaps;
  const { size } = new Set(gaps.flatMap(({ candidate }) => candidate ?? []));
  const unjudged = size > 0 ? count(size, noun) : `every ${noun}`;
  const causes = listOf([...new Set(gaps.map(({ cause }) => cause))], 'and', 3);
  return {
    at,
    message: `The policy ${quote(id)} could not ${size > 0 ? 'fully ' : ''}judge ${unjudged}: ${causes}`,
    help: isLimit
      ? 'A violation may be hidden there, so the policy fails. Simplify the template, or leave that variable out of the schema.'
      : 'A violation may be hidden there. Write the value where it can be read, or narrow the policy.',
    identity: isLimit ? 'unjudged by a limit' : 'unjudged',
  };
}
