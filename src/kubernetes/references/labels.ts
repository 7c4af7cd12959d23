import { entriesAt, valueAt, type Entry, type Value } from '../../core/value.js';
import { isStandIn } from '../shapes/formats.js';

const textOf = (value: Value | undefined): string | undefined =>
  value?.kind === 'string' && !isStandIn(value.value) ? value.value : undefined;

/** The entries of a selector that a pod template certainly lacks. */
export function unmatched(selector: Value | undefined, template: Value | undefined): Entry[] {
  const labels = valueAt(template, 'metadata', 'labels');
  if (labels?.kind === 'unknown' || [...entriesAt(labels).keys()].some(isStandIn)) return [];
  return [...entriesAt(selector)].flatMap(([name, entry]) => {
    const [wanted, label] = [textOf(entry.value), valueAt(labels, name)];
    const isOpen = wanted === undefined || isStandIn(name) || (label !== undefined && textOf(label) === undefined);
    return isOpen || textOf(label) === wanted ? [] : entry;
  });
}
