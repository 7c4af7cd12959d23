import { count } from '../../core/wording.js';
import type { Difference, Drift, FleetSummary } from '../../engine/fleet/summary.js';
import { code, link, tableRow } from '../markdown/escape.js';
import type { Locate } from '../markdown/finding.js';
import { collapsed, type Section } from '../markdown/sections.js';
import { truncate } from '../plain.js';
import { CLUSTER_COLUMNS, clusterCells, driftTitle, HEADINGS, overview, valuesPhrase } from './words.js';

const LONGEST_NAME = 120;
/** The findings come after the fleet, and must stay in sight. */
const MOST_OPEN_ROWS = 10;
const ICONS = { ended: '🔴 ', ending: '🟡 ', supported: '🟢 ' };

const mark = (text: string): string => code(truncate(text, LONGEST_NAME));

function table(columns: readonly string[], rows: readonly (readonly string[])[]): Section {
  const header = [tableRow(columns), tableRow(columns.map(() => ':--'))].join('\n');
  return { items: [header, ...rows.map(tableRow)], separator: '\n' };
}

function differences(all: readonly Difference[]): Section {
  const rows = all.map((each) => [mark(each.name), HEADINGS[each.kind], valuesPhrase(each, mark)]);
  return table(['Setting', 'Pattern', 'Values'], rows);
}

/** One table for all sets of siblings, since an estate may have dozens. */
function driftSections(drift: readonly Drift[]): Section[] {
  const [first, second] = drift;
  if (!first) return [];
  const kinds = Object.keys(HEADINGS);
  const all = drift
    .flatMap((family) => family.differences)
    .sort((left, right) => kinds.indexOf(left.kind) - kinds.indexOf(right.kind));
  const title = second
    ? `${count(all.length, 'difference')} within ${drift.length} sets of sibling environments`
    : driftTitle(first, mark);
  const rest = all.slice(MOST_OPEN_ROWS);
  return [
    { ...differences(all.slice(0, MOST_OPEN_ROWS)), opening: `**${title}**, the likeliest oversights first:` },
    ...(rest.length > 0 ? [collapsed(`${rest.length} more`, differences(rest))] : []),
  ];
}

/** The clusters, then the likeliest oversights between environments, with the rest behind a click. */
export function fleetSections(fleet: FleetSummary | undefined, locate: Locate): Section[] {
  if (!fleet || fleet.clusters.length + fleet.inventories.length === 0) return [];
  const named = ({ name, path }: { name: string; path: string }): string =>
    // In a report made elsewhere, ".." could lead to another repository.
    link(mark(name), path.split('/').includes('..') ? undefined : locate(path).url);
  const clusters = fleet.clusters.map((each) => [
    (each.support === null ? '' : ICONS[each.support]) + named(each),
    ...clusterCells(each, mark),
  ]);
  const inventories = fleet.inventories.map((each) => [named(each), String(each.hosts ?? 'unknown')]);
  return [
    { ...(clusters.length > 0 && table(CLUSTER_COLUMNS, clusters)), opening: `### Fleet\n\n${overview(fleet, mark)}` },
    ...(inventories.length > 0 ? [collapsed('Inventories', table(['Inventory', 'Hosts'], inventories))] : []),
    ...driftSections(fleet.drift),
  ];
}
