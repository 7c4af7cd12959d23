import { stringValue } from '../../core/make-value.js';
import type { Value } from '../../core/value.js';
import { giveUp } from './budget.js';
import { asInteger, asText, findEntry, given, isInteger, itemsOf, known } from './python.js';
import { isDynamic, isUndefined, toValue, undefinedAt, type Result, type Site } from './values.js';

/** After a dot, these names find the method of a Python dictionary before any key. */
const DICTIONARY_METHODS = new Set(
  'clear copy fromkeys get items keys pop popitem setdefault update values'.split(' '),
);

export function memberOf(site: Site, container: Value, key: Value, dotted = false): Value {
  if (isUndefined(container)) return container;
  if (isDynamic(container)) return container.member(asText(key));
  const isMethod = key.kind === 'string' && DICTIONARY_METHODS.has(key.value);
  if (container.kind === 'map') {
    const entry = findEntry(container, key);
    return isMethod && (dotted || !entry) ? giveUp() : (entry?.value ?? undefinedAt(site.at));
  }
  if (container.kind === 'null') return undefinedAt(site.at);
  // Any other name may be a method of the type.
  if (!isInteger(known(key))) giveUp();
  return itemsOf(site, container).at(asInteger(key)) ?? undefinedAt(site.at);
}

/** Follows the `attribute` argument of a filter, such as `spec.ports.0`. */
export function attributeOf(site: Site, item: Value, path: Value | undefined): Value {
  if (!path) return item;
  if (path.kind !== 'string') return memberOf(site, item, path);
  return path.value
    .split('.')
    .reduce(
      (value, name) =>
        memberOf(site, value, /^\d+$/.test(name) ? toValue(site, Number(name)) : stringValue(path, name)),
      item,
    );
}

export function sliceOf(site: Site, sequence: Value, bounds: readonly (Value | undefined)[]): Result {
  const step = asInteger(given(bounds[2]), 1) || giveUp();
  const pick = <T>(items: readonly T[]): T[] => {
    const [lowest, highest] = step > 0 ? [0, items.length] : [-1, items.length - 1];
    const clamp = (bound: Value | undefined, fallback: number): number => {
      if (!given(bound)) return fallback;
      const index = asInteger(bound);
      return Math.min(Math.max(index < 0 ? index + items.length : index, lowest), highest);
    };
    const start = clamp(bounds[0], step > 0 ? lowest : highest);
    const stop = clamp(bounds[1], step > 0 ? highest : lowest);
    site.budget.spendText(items.length);
    const within = step > 0 ? items.slice(start, stop) : items.slice(stop + 1, start + 1).reverse();
    return within.filter((_, index) => index % step === 0);
  };
  return sequence.kind === 'list' ? pick(sequence.items) : pick(Array.from(asText(sequence))).join('');
}
