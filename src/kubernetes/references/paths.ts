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

function follow(value: Value, steps: readonly string[], index: number, found: Value[]): void {
  const step = steps[index];
  if (step === undefined) found.push(value);
  else if (step === '**') for (const map of mappingsUnder(value)) follow(map, steps, index + 1, found);
  else if (step === '*')
    for (const item of value.kind === 'list' ? value.items : []) follow(item, steps, index + 1, found);
  else {
    const entry = value.kind === 'map' ? value.entries.get(step) : undefined;
    if (entry) follow(entry.value, steps, index + 1, found);
  }
}

/** The values at a path of the kind that table.ts describes. */
export function valuesAt(root: Value | undefined, path: string): Value[] {
  const found: Value[] = [];
  if (root) follow(root, stepsOf(path), 0, found);
  return found;
}
