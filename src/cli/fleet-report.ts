import { parseArgs } from 'node:util';
import { isWithin } from '../core/paths.js';
import { listOf } from '../core/wording.js';
import { analyseHead } from '../engine/check.js';
import { summariseFleet } from '../engine/fleet/index.js';
import type { FleetSummary } from '../engine/fleet/summary.js';
import { today } from '../engine/fleet/today.js';
import { hiddenFiles } from '../repo/listing.js';
import { fleetSections } from '../report/fleet/markdown.js';
import { fleetText } from '../report/fleet/text.js';
import { printJson } from '../report/json.js';
import { UNLINKED } from '../report/markdown/finding.js';
import { fit } from '../report/markdown/sections.js';
import { inertInLogs, visible } from '../report/plain.js';
import { oneOf } from './choice.js';
import { findRoot, fromRoot } from './locations.js';

export const help = `Shows one row for each cluster, then what differs between sibling environments.

Usage:
  cluster-preflight fleet-report [PATH...]

With paths, it compares only the clusters and inventories that have a file there. Only values known to be harmless are shown.

Options:
  --format FORMAT            text (default), json or markdown
  --config FILE              Use instead of .cluster-preflight.yml

Examples:
  cluster-preflight fleet-report
  cluster-preflight fleet-report inventory/staging inventory/prod --format markdown

Exit codes: 0 printed, 2 the command could not run.`;

const FORMATTERS = {
  text: fleetText,
  json: (fleet: FleetSummary) => printJson({ version: 1, ...fleet }),
  markdown: (fleet: FleetSummary) =>
    inertInLogs(fit(fleetSections(fleet, UNLINKED), Infinity)).trimStart() || fleetText(fleet),
};

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { format: { type: 'string', default: 'text' }, config: { type: 'string' } },
  });
  const format = oneOf('format', values.format, ['text', 'json', 'markdown']);
  const root = findRoot(positionals);
  const paths = (positionals.length > 0 ? positionals : ['.']).map((path) => fromRoot(root, path));
  const config = values.config === undefined ? undefined : fromRoot(root, values.config);
  const db = await analyseHead({ root, paths, config });
  const isWanted = (file: string): boolean => paths.some((path) => isWithin(file, path));
  process.stdout.write(FORMATTERS[format](summariseFleet(db, today(), ({ files }) => [...files].some(isWanted))));
  const unread = [...db.get(hiddenFiles).keys()].filter(isWanted).map(visible);
  if (unread.length > 0)
    process.stderr.write(
      inertInLogs(`Faults keep ${listOf(unread)} out of this report. "cluster-preflight check" shows them.\n`),
    );
  return 0;
}
