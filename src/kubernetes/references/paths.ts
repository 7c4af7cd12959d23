import { memoize, memoizeByText } from '../../core/collections.js';
import { valueAt, type MapValue, type Value } from '../../core/value.js';

const stepsOf = memoizeByText((path: string) => path.split(' ').filter(Boolean));

function isSwitchedOff(value: Value): boolean {
  const enabled = valueAt(value, 'enabled');
  return enabled?.kind === 'boolean' && !enabled.value;
}

/** A chart does not read what lies under `enabled: false`. */
const mappingsUnder = memoize((root: Value): MapValue[] => {
  const found: MapValue[] = [];
  const visit = (value: Value): void => {
    if (value.kind === 'list') value.items.forEach(visit);
    if (value.kind !== 'map' || isSwitchedOff(value)) return;
    found.push(value);
    for (const entry of value.entries.values()) visit(entry.value);
  };
  visit(root);
  return found;
});

function follow(value: Value, step: string): readonly Value[] {
  if (step === '**') return mappingsUnder(value);
  if (step === '*') return value.kind === 'list' ? value.items : [];
  const entry = value.kind === 'map' ? value.entries.get(step) : undefined;
  return entry ? [entry.value] : [];
}

/** The values at a path of the kind that table.ts describes. */
export function valuesAt(root: Value | undefined, path: string): Value[] {
  return stepsOf(path).reduce((values, step) => values.flatMap((value) => follow(value, step)), root ? [root] : []);
}
