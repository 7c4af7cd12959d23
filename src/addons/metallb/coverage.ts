import { groupBy } from '../../core/collections.js';
import { holdsUnknown } from '../../core/unknowns.js';
import { entriesAt, isEmpty, isScalar, itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import type { Manifest } from '../../kubernetes/index.js';

type Labels = ReadonlyMap<string, string>;

const OPERATORS = new Map<string, (label: string | undefined, values: readonly string[]) => boolean>([
  ['In', (label, values) => label !== undefined && values.includes(label)],
  ['NotIn', (label, values) => label === undefined || !values.includes(label)],
  ['Exists', (label) => label !== undefined],
  ['DoesNotExist', (label) => label === undefined],
]);

function wordOf(value: Value): string {
  return isScalar(value) ? String(value.value) : '';
}

function labelsOf(map: Value | undefined): Labels {
  return new Map([...entriesAt(map)].map(([name, { value }]) => [name, wordOf(value)]));
}

function selects(selector: Value, labels: Labels): boolean {
  return (
    [...labelsOf(valueAt(selector, 'matchLabels'))].every(([name, word]) => labels.get(name) === word) &&
    itemsAt(selector, 'matchExpressions').every((expression) =>
      OPERATORS.get(stringAt(expression, 'operator')?.value ?? '')?.(
        labels.get(stringAt(expression, 'key')?.value ?? ''),
        itemsAt(expression, 'values').map(wordOf),
      ),
    )
  );
}

/** Whether an advertisement announces a pool, or nothing if that cannot be known. One that names no pool announces all. */
export function covers(advertisement: Manifest, pool: Manifest): boolean | undefined {
  const names = valueAt(advertisement.root, 'spec', 'ipAddressPools');
  const selectors = valueAt(advertisement.root, 'spec', 'ipAddressPoolSelectors');
  const labels = valueAt(pool.root, 'metadata', 'labels');
  if (isEmpty(names) && isEmpty(selectors)) return true;
  if (itemsAt(names).some((name) => wordOf(name) === pool.name)) return true;
  const isMalformed = [names, selectors].some((list) => !isEmpty(list) && list?.kind !== 'list');
  if (isMalformed || pool.name === undefined || [names, selectors, labels].some(holdsUnknown)) return undefined;
  return itemsAt(selectors).some((selector) => selects(selector, labelsOf(labels)));
}

function goesByNameAlone({ root }: Manifest): boolean {
  const names = valueAt(root, 'spec', 'ipAddressPools');
  return itemsAt(names).length > 0 && !holdsUnknown(names) && isEmpty(valueAt(root, 'spec', 'ipAddressPoolSelectors'));
}

/** Finds the advertisements that may cover a pool, without trying those that name only others. */
export function candidateFinder<T extends Manifest>(advertisements: readonly T[]): (pool: Manifest) => readonly T[] {
  const general = advertisements.filter((advertisement) => !goesByNameAlone(advertisement));
  const byName = groupBy(
    advertisements.filter(goesByNameAlone).flatMap((advertisement) =>
      [...new Set(itemsAt(advertisement.root, 'spec', 'ipAddressPools').map(wordOf))].map((name) => ({
        name,
        advertisement,
      })),
    ),
    ({ name }) => name,
  );
  return ({ name, root }) =>
    name === undefined || holdsUnknown(valueAt(root, 'metadata', 'labels'))
      ? advertisements
      : [...(byName.get(name) ?? []).map(({ advertisement }) => advertisement), ...general];
}
