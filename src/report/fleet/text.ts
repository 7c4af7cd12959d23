import { groupBy } from '../../core/collections.js';
import type { Drift, FleetSummary } from '../../engine/fleet/summary.js';
import { inertInLogs, visible } from '../plain.js';
import { CLUSTER_COLUMNS, clusterCells, driftTitle, HEADINGS, overview, valuesPhrase } from './words.js';

function table(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  if (rows.length === 0) return [];
  const all = [header, ...rows];
  const widths = header.map((_, column) => all.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const padded = (row: readonly string[]): string[] => row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
  return ['', ...all.map((row) => padded(row).join('  ').trimEnd())];
}

function driftLines(drift: Drift): string[] {
  return [
    '',
    driftTitle(drift, visible),
    ...[...groupBy(drift.differences, ({ kind }) => kind)].flatMap(([kind, differences]) => [
      `  ${HEADINGS[kind]}`,
      ...differences.map((each) => `    ${visible(each.name)}: ${valuesPhrase(each, visible)}`),
    ]),
  ];
}

export function fleetText(fleet: FleetSummary): string {
  const lines = [
    overview(fleet, visible),
    ...table(
      CLUSTER_COLUMNS,
      fleet.clusters.map((cluster) => [visible(cluster.name), ...clusterCells(cluster, visible)]),
    ),
    ...table(
      ['Inventory', 'Hosts', 'Path'],
      fleet.inventories.map(({ name, hosts, path }) => [visible(name), String(hosts ?? 'unknown'), visible(path)]),
    ),
    ...fleet.drift.flatMap(driftLines),
  ];
  return inertInLogs(`${lines.join('\n')}\n`);
}
