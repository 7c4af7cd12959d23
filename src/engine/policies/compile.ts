import { Script } from 'node:vm';
import { Ajv, type ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import { re2 } from '../../formats/packages.js';
import { stepsOfPointer } from '../../formats/schema/subschemas.js';
import type { Located } from '../../core/diagnostic.js';
import { quote } from '../../core/wording.js';
import { LIMITS } from '../../core/limits.js';
import { UsageError } from '../../core/usage-error.js';
import { toPlain, valueAt, walk, type Value } from '../../core/value.js';
import { mistake, suggestion } from '../config/mistake.js';

// In a pull request a policy's schema is anyone's text.

/** RE2 matches in linear time. What it lacks, such as lookahead, is left to the native engine and the time limit. */
function safePattern(pattern: string, flags: string): { test(text: string): boolean; toString(): string } {
  const native = new RegExp(pattern, flags);
  try {
    const linear = re2().RE2JS.compile(re2().RE2JS.translateRegExp(pattern));
    // Ajv tells patterns apart by their text.
    return { test: (text) => linear.matcher(text).find(), toString: () => native.toString() };
  } catch {
    return native;
  }
}

const CALL = new Script('work()');

/** Runs `work`, and stops it wherever it is once it has taken too long. */
export function withinTimeLimit(policy: Located, work: () => void): void {
  try {
    CALL.runInNewContext({ work }, { timeout: LIMITS.policySeconds * 1000 });
  } catch (error) {
    const { code, name } = error as { code?: string; name?: string };
    if (name === 'RangeError') throw mistake(policy, 'The schema of this policy refers to itself without end.');
    if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw mistake(
      policy,
      `This policy passed the limit of ${LIMITS.policySeconds} seconds. Simplify its patterns and references.`,
    );
  }
}

function referencesIn(schema: Value): { at: Value; target: string }[] {
  const references: { at: Value; target: string }[] = [];
  walk(schema, (value, entry) => {
    if (entry?.key.value === '$ref' && value.kind === 'string') references.push({ at: value, target: value.value });
  });
  return references;
}

/** A few definitions that each use the next twice stand for a schema too large for memory. */
function checkReferences(schema: Value): void {
  const sizes = new Map<Value, number>();
  function expandedSize(part: Value): number {
    const known = sizes.get(part);
    if (known !== undefined) return known;
    sizes.set(part, 1);
    const size = referencesIn(part).reduce((sum, { at, target }) => {
      if (!target.startsWith('#'))
        throw mistake(at, `A policy may refer only to parts of its own schema, not to ${quote(target)}.`);
      const referred = valueAt(schema, ...stepsOfPointer(target));
      return sum + (referred ? expandedSize(referred) : 1);
    }, 1);
    sizes.set(part, size);
    return size;
  }
  if (expandedSize(schema) > LIMITS.policyReferences)
    throw mistake(schema, `This schema exceeds the limit of ${LIMITS.policyReferences} expanded references.`);
}

function explain(error: unknown, schema: Value, keywords: readonly string[]): UsageError {
  const text = error instanceof Error ? error.message : String(error);
  const keyword = /unknown keyword: "(.*)"/.exec(text)?.[1];
  if (keyword === undefined) {
    // The first of Ajv's complaints is the most specific.
    const [, pointer = '', fault = text] = /^schema is invalid: data(\S*) (.*?)(?:, data\b|$)/.exec(text) ?? [];
    const path = stepsOfPointer(pointer);
    const complaint = `${path.length > 0 ? `${quote(path.at(-1) ?? '')} ` : ''}${fault.slice(0, 300)}`;
    return mistake(valueAt(schema, ...path) ?? schema, `This is not a valid draft-07 schema: ${complaint}.`);
  }
  const places: Value[] = [];
  walk(schema, (_, entry) => {
    if (entry?.key.value === keyword) places.push(entry.key);
  });
  return mistake(
    places[0] ?? schema,
    `${quote(keyword)} is no keyword of JSON Schema draft-07.${suggestion(keyword, keywords)}`,
  );
}

export function compileSchema(schema: Value): ValidateFunction {
  const plain = toPlain(schema);
  if (typeof plain !== 'object' || plain === null || Array.isArray(plain))
    throw mistake(schema, 'A schema is a mapping.');
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    messages: true,
    inlineRefs: false,
    ownProperties: true,
    logger: false,
    // A misspelt keyword would make a policy that can never fail.
    strict: false,
    strictSchema: true,
    allowMatchingProperties: true,
    code: { regExp: Object.assign(safePattern, { code: 'safePattern' }) },
  });
  addFormats.default(ajv);
  const compiled: ValidateFunction[] = [];
  withinTimeLimit(schema, () => {
    checkReferences(schema);
    try {
      // An asynchronous validator answers with a promise, which would always pass.
      compiled.push(ajv.compile({ ...plain, $async: false }));
    } catch (error) {
      throw explain(error, schema, Object.keys(ajv.RULES.keywords));
    }
  });
  return compiled[0] as ValidateFunction;
}
