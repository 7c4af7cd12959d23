import { groupBy } from '../../core/collections.js';
import type { Reporter } from '../../core/rule.js';
import { isScalar, stringAt, valueAt, walk, type StringValue, type Value } from '../../core/value.js';
import { count, listOf, quote } from '../../core/wording.js';
import { meaningOf } from '../compare/plan-values.js';
import type { Candidate } from './candidate.js';
import { defaultGap, unknownGap, type Gap } from './unjudged.js';

/** A test of a policy that looks at all its candidates together. */
export interface Comparison {
  readonly form: keyof typeof FORMS;
  readonly field: StringValue;
  readonly atLeast: number;
}

/** What one candidate has for the field. With neither values nor gaps, it does not set it. */
interface Reading {
  readonly candidate: Candidate;
  readonly values: readonly Value[];
  readonly gaps: readonly Gap[];
}

type Form = (readings: readonly Reading[], comparison: Comparison, report: Reporter) => void;

/** A list stands for its items. A key may have dots of its own, as a node label does. */
function valuesAt(value: Value, keys: readonly string[]): Value[] {
  if (value.kind === 'list') return value.items.flatMap((item) => valuesAt(item, keys));
  if (value.kind === 'null') return [];
  if (keys.length === 0 || value.kind === 'unknown') return [value];
  return keys.flatMap((_, index) => {
    const child = valueAt(value, keys.slice(0, index + 1).join('.'));
    return child ? valuesAt(child, keys.slice(index + 1)) : [];
  });
}

function read(candidate: Candidate, field: string): Reading {
  const { value, address, mayDefault, mayHoldMore } = candidate;
  const keys = field.split('.');
  const [first = ''] = keys;
  const values = field === 'ansible_host' && address ? [address] : valuesAt(value, keys);
  const gaps: Gap[] = [];
  for (const each of values)
    walk(each, (part) => {
      if (part.kind === 'unknown') gaps.push(unknownGap(candidate, field, part));
    });
  if (mayDefault?.includes(first)) gaps.push(defaultGap(candidate, first));
  else if (mayHoldMore && values.length === 0 && !valueAt(value, first))
    gaps.push({ candidate, at: value, cause: mayHoldMore });
  return { candidate, values: gaps.length > 0 ? [] : values, gaps };
}

function nameOf({ options, within, value }: Candidate): string {
  return `${options.name ?? quote(value.file.path)}${within === undefined ? '' : ` in ${quote(within)}`}`;
}

function shown(values: readonly Value[]): string {
  if (values.length === 0) return 'not set';
  return listOf(values.map((value) => (isScalar(value) ? quote(String(value.value)) : 'a mapping')));
}

const unique: Form = (readings, { field }, report) => {
  const uses = readings.flatMap(({ candidate, values }) => values.map((value) => ({ candidate, value })));
  for (const [first, ...rest] of groupBy(uses, ({ value }) => meaningOf(value)).values()) {
    // Hosts that take the value from one line are one fault.
    const repeats = groupBy(
      rest.filter(({ candidate }) => candidate !== first.candidate),
      ({ value }) => `${value.file.path}:${value.start}`,
    );
    for (const same of repeats.values()) {
      const names = [first, ...same].map(({ candidate }) => nameOf(candidate));
      report({
        at: same[0].value,
        message: `${listOf(names, 'and', 3)} have the same ${quote(field.value)}, ${shown([first.value])}`,
        related: [{ at: first.value, message: `${nameOf(first.candidate)} has it here` }],
        identity: `unique ${nameOf(first.candidate)} ${nameOf(same[0].candidate)}`,
        instances: names,
      });
    }
  }
};

const equal: Form = (readings, { field }, report) => {
  const known = readings.filter(({ gaps }) => gaps.length === 0);
  // Two spellings of one version are equal: installers disagree about the "v".
  const keyOf = ({ values }: Reading): string =>
    values.map((each) => meaningOf(each).replace(/^"v(?=\d+\.\d)/, '"')).join();
  const [usual, ...others] = [...groupBy(known, keyOf).values()].sort(
    (left, right) =>
      Number(right[0].values.length > 0) - Number(left[0].values.length > 0) || right.length - left.length,
  );
  if (!usual) return;
  const [model] = usual;
  for (const same of others) {
    const [{ candidate, values }] = same;
    const names = same.map((each) => nameOf(each.candidate));
    report({
      at: values[0] ?? candidate.value,
      message: `${quote(field.value)} is ${shown(values)} for ${listOf(names, 'and', 3)}, but ${shown(model.values)} for ${nameOf(model.candidate)}`,
      related: model.values.slice(0, 1).map((at) => ({ at, message: `the value of ${nameOf(model.candidate)}` })),
      identity: `equal ${shown(values)} ${shown(model.values)}`,
      instances: names,
    });
  }
};

const spread: Form = (readings, { field, atLeast }, report) => {
  for (const [within, members] of groupBy(readings, ({ candidate }) => candidate.within ?? '')) {
    const values = members.flatMap((member) => member.values);
    const distinct = [...groupBy(values, meaningOf).values()];
    // Each value that cannot be seen may be a further one.
    if (distinct.length + members.filter(({ gaps }) => gaps.length > 0).length >= atLeast) continue;
    const who =
      within === '' ? `the ${members.length} selected` : `${count(members.length, 'host')} in ${quote(within)}`;
    const culprit =
      members.find((member) => member.values.length + member.gaps.length === 0)?.candidate.value ??
      distinct.find(({ length }) => length > 1)?.at(-1);
    report({
      at: culprit ?? members[0].candidate.value,
      message: `${quote(field.value)} has ${count(distinct.length, 'value')} across ${who}, and needs at least ${atLeast}`,
      identity: `spread ${within} ${distinct.length}`,
    });
  }
};

const FORMS = { unique, equal, spread };

export function comparisonsOf(policy: Value): Comparison[] {
  const least = valueAt(policy, 'spread', 'at-least');
  return (['unique', 'equal', 'spread'] as const).flatMap((form) => {
    const field = stringAt(policy, form) ?? stringAt(policy, form, 'over');
    return field ? [{ form, field, atLeast: least?.kind === 'number' ? least.value : 0 }] : [];
  });
}

/** Reports the violations, and gives what could not be judged. `unseen` says where there may be more candidates. */
export function compare(
  comparison: Comparison,
  candidates: readonly Candidate[],
  unseen: readonly Gap[],
  report: Reporter,
): Gap[] {
  const readings = candidates.map((candidate) => read(candidate, comparison.field.value));
  const partial = new Set(comparison.form === 'spread' ? unseen.map(({ within }) => within) : []);
  const judged = readings.filter(({ candidate }) => !partial.has(candidate.within));
  FORMS[comparison.form](judged, comparison, report);
  const [first] = readings;
  // A misspelt name would make a policy that always passes.
  const isUnset =
    comparison.form !== 'spread' && readings.every(({ values, gaps }) => values.length + gaps.length === 0);
  return first && isUnset
    ? readings.map(({ candidate }) => ({
        candidate,
        at: first.candidate.value,
        cause: `none sets ${quote(comparison.field.value)}`,
      }))
    : readings.flatMap(({ gaps }) => gaps);
}
