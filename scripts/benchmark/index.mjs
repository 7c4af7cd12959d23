// Times the bundled command line, whole process, against the speed targets, and prints a Markdown table.
// `ansible-inventory` is timed beside it if that is on PATH. The exit code is 1 if a target is missed.
// Usage: npm run benchmark [-- PATTERN]    Only the rows whose name matches, and those that they are compared with.
import { cpus } from 'node:os';
import { measure } from './measure.mjs';
import { SCENARIOS } from './scenarios.mjs';

const pattern = new RegExp(process.argv[2] ?? '', 'i');
const asked = SCENARIOS.filter(({ name }) => pattern.test(name));
if (asked.length === 0) throw new Error(`No row matches. There are: ${SCENARIOS.map(({ name }) => name).join('; ')}`);
const isNeeded = (scenario) =>
  asked.includes(scenario) || SCENARIOS.some((other) => other.against === scenario.name && isNeeded(other));

const VERDICTS = new Map([
  [true, 'yes'],
  [false, '**no**'],
]);
const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}. Medians of wall time.\n`);
printRow('Full check of', 'Seconds', 'Peak MB', 'Result', 'Target', 'Met');
printRow('---', '--:', '--:', '---', '---', '---');
const results = new Map();
for (const scenario of SCENARIOS.filter(isNeeded)) {
  const ours = measure(scenario);
  results.set(scenario.name, ours);
  const { result = '', target = '', met } = scenario.judge?.(ours, results.get(scenario.against)) ?? {};
  printRow(scenario.name, ours.seconds.toFixed(2), Math.round(ours.megabytes), result, target, VERDICTS.get(met) ?? '');
  if (met === false) process.exitCode = 1;
}
