import { memoize } from '../../core/collections.js';
import { entriesAt, valueAt, type Entry, type Value } from '../../core/value.js';
import { isStandIn } from '../shapes/formats.js';

interface Labels {
  /** Without text where the value is filled in later. */
  readonly byName: ReadonlyMap<string, { readonly entry: Entry; readonly text: string | undefined }>;
  /** It may have labels whose names cannot be seen. */
  readonly isOpen: boolean;
}

/** Once for each mapping, since every Service is compared with every workload. */
const labelsIn = memoize((map: Value): Labels => {
  const entries = [...entriesAt(map)];
  const named = entries.filter(([name]) => !isStandIn(name));
  const textOf = ({ value }: Entry): string | undefined =>
    value.kind === 'string' && !isStandIn(value.value) ? value.value : undefined;
  return {
    byName: new Map(named.map(([name, entry]) => [name, { entry, text: textOf(entry) }])),
    isOpen: map.kind === 'unknown' || named.length < entries.length,
  };
});

/** The entries of a selector that a pod template certainly lacks. */
export function unmatched(selector: Value | undefined, template: Value | undefined): Entry[] {
  const written = valueAt(template, 'metadata', 'labels');
  const labels = written && labelsIn(written);
  if (!selector || labels?.isOpen) return [];
  const missed: Entry[] = [];
  for (const [name, { entry, text }] of labelsIn(selector).byName) {
    const label = labels?.byName.get(name);
    if (text !== undefined && (!label || (label.text ?? text) !== text)) missed.push(entry);
  }
  return missed;
}
