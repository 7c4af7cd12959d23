// Times the bundled command line, whole process, against the speed targets, and prints a Markdown table.
// `ansible-inventory` and `yamllint` are timed beside it if they are on PATH. The exit code is 1 if a target is missed.
// Usage: npm run benchmark [-- --only PATTERN] [--runs FEWEST] [FOLDER...]
//   --only  Only the rows whose name matches, and those that they are compared with.
//   --runs  The fewest timed runs of each row; 3 unless given.
//   FOLDER  A checkout of a real repository, for a row of its own.
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { measure, type Measured, type Scenario } from './measure.js';
import { realRepository, SCENARIOS } from './scenarios.js';

const { values, positionals } = parseArgs({
  options: { only: { type: 'string', default: '' }, runs: { type: 'string', default: '3' } },
  allowPositionals: true,
});
if (!/^[1-9]\d*$/.test(values.runs)) throw new Error('--runs takes a whole number, 1 or more.');

const all = [...positionals.map((folder) => realRepository(resolve(process.env.INIT_CWD ?? '', folder))), ...SCENARIOS];
const pattern = new RegExp(values.only, 'i');
const asked = all.filter(({ name }) => pattern.test(name));
if (asked.length === 0) throw new Error(`No row matches. There are: ${all.map(({ name }) => name).join('; ')}`);
const isNeeded = (scenario: Scenario): boolean =>
  asked.includes(scenario) || all.some((other) => other.against === scenario.name && isNeeded(other));

const printRow = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model ?? 'CPU'}. Medians of wall time.\n`);
printRow('Full check of', 'Seconds', 'Peak MB', 'Result', 'Target', 'Met');
printRow('---', '--:', '--:', '---', '---', '---');
const results = new Map<string | undefined, Measured>();
for (const scenario of all.filter(isNeeded)) {
  const ours = measure(scenario, Number(values.runs));
  results.set(scenario.name, ours);
  const { result = '', target = '', met } = scenario.judge?.(ours, results.get(scenario.against) ?? ours) ?? {};
  const verdict = met === undefined ? '' : met ? 'yes' : '**no**';
  printRow(scenario.name, ours.seconds.toFixed(2), ours.megabytes.toFixed(0), result, target, verdict);
  if (met === false) process.exitCode = 1;
}
