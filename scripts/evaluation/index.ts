// Scores the bundled command line on public repositories. README.md, beside this file, gives the method.
import { parseArgs } from 'node:util';
import { Clones } from './clones.js';
import { peers } from './peers.js';
import { precision } from './precision.js';
import { recall } from './recall.js';
import { replay } from './replay.js';
import { realFixes, repositories } from './samples.js';

const MEASURES = new Map<string, (clones: Clones, only: RegExp) => boolean>([
  ['recall', (clones, only) => recall(clones, realFixes(only))],
  ['peers', (clones, only) => peers(clones, realFixes(only))],
  ['precision', (clones, only) => precision(clones, repositories(only))],
  ['replay', (clones, only) => replay(clones, repositories(only), Number(values.commits))],
]);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    keep: { type: 'string' },
    commits: { type: 'string', default: '12' },
  },
});
const [name = '', folder] = positionals;
const measure = MEASURES.get(name);
if (measure === undefined || folder === undefined) {
  console.error(
    `Usage: npm run evaluate -- ${[...MEASURES.keys()].join('|')} CLONES [--only REGEX] [--keep FOLDER] [--commits N]`,
  );
  process.exitCode = 2;
} else {
  process.exitCode = measure(new Clones(folder, values.keep), new RegExp(values.only)) ? 0 : 1;
}
