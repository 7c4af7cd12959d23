import { groupBy } from '../core/collections.js';
import { count } from '../core/wording.js';
import type { Report } from '../engine/report.js';

/** For each file, what its unknown values kept from being checked. Placeholders have findings of their own. */
export function unknownsByFile({ unknowns = [] }: Report): { file: string; words: string }[] {
  const unreported = unknowns.filter(({ reason }) => reason !== 'placeholder');
  return [...groupBy(unreported, ({ file }) => file)].map(([file, entries]) => {
    const reasons = [...new Set(entries.map(({ reason }) => reason))].join(', ');
    const settings = [...new Set(entries.flatMap(({ setting }) => setting ?? []))].join(', ');
    const place = `${entries.length > 1 ? 'from' : 'on'} line ${entries[0].line}`;
    const silenced = settings && `; not checked: ${settings}`;
    return { file, words: `${count(entries.length, 'unknown value')} ${place} (${reasons})${silenced}` };
  });
}
