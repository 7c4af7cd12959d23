import { defaulted, UNKNOWN, unknownFrom, written, type Fact } from '../../core/fact.js';
import { isUnfilled } from '../../core/classify.js';
import { keyNear } from '../../core/settings.js';
import { isEmpty, isScalar, valueAt, type MapValue, type Value } from '../../core/value.js';
import type { HelmRelease } from './release.js';

/** One value as text. It is unknown while any layer is. `fallback` is the chart's default. */
export function chartValue({ values, isComplete, at }: HelmRelease, name: string, fallback?: string): Fact<string> {
  const path = name.split('.');
  const value = valueAt(values, ...path);
  if (!isComplete) return UNKNOWN;
  if (!value || isEmpty(value))
    return fallback === undefined
      ? UNKNOWN
      : defaulted(name, fallback, isEmpty(values) ? at : keyNear(values, ...path));
  return isScalar(value) && !isUnfilled(String(value.value))
    ? written(name, String(value.value), value)
    : unknownFrom(value);
}

export function isSwitchedOff(part: Value | undefined): boolean {
  const enabled = valueAt(part, 'enabled');
  return enabled?.kind === 'boolean' && !enabled.value;
}

export interface Section {
  readonly map: MapValue;
  readonly path: readonly string[];
  readonly parent: MapValue | undefined;
}

/** Every mapping among the values, except beneath `enabled: false`. */
export function sectionsOf(root: Value): Section[] {
  const sections: Section[] = [];
  const visit = (value: Value, path: readonly string[], parent: MapValue | undefined): void => {
    if (value.kind === 'list') for (const item of value.items) visit(item, path, parent);
    if (value.kind !== 'map' || isSwitchedOff(value)) return;
    sections.push({ map: value, path, parent });
    value.entries.forEach((entry, name) => {
      if (!isScalar(entry.value)) visit(entry.value, [...path, name], value);
    });
  };
  visit(root, [], undefined);
  return sections;
}
