import { expect, test } from '@jest/globals';
import { analyseHead } from '../../src/engine/check.js';
import { builtInRules } from '../../src/engine/rule-list.js';
import { listedFiles } from '../../src/repo/listing.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import type { Texts } from '../support/corpus.js';
import { checkScenario } from '../support/rule-tester.js';

const flipCase = (letter: string) => (letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase());

const TYPOS: Record<string, (line: string) => string> = {
  'a lost colon': (line) => line.replace(':', ''),
  'a lost equals sign or bracket': (line) => line.replace(/[=\]]/, ' '),
  'a lost space': (line) => line.replace(': ', ':'),
  'a stray space': (line) => ` ${line}`,
  'a wrong first letter': (line) => line.replace(/[a-z]/i, flipCase),
  'a wrong case in the value': (line) => line.replace(/(?<=: )[a-z]/i, flipCase),
  'lost capitals': (line) => line.toLowerCase(),
};

const sizeOf = (files: Texts) => Object.values(files).join('').length;

const examples = builtInRules
  .flatMap(({ id, example }) =>
    example && !id.startsWith('config/') ? [{ ...example.given, ...example.right } as Texts] : [],
  )
  .sort((left, right) => sizeOf(left) - sizeOf(right));

/** The kind of each file that is checked or scanned. No rule need run to know that. */
const readFiles = async (files: Texts) =>
  (await analyseHead({ workspace: memoryWorkspace(files) })).get(listedFiles).validated;

/** Examples share most of their lines, so a line is tried once in each kind of file, in the smallest example. */
async function* linesOfExamples() {
  const seen = new Set<string>();
  for (const files of examples)
    for (const [file, kind] of await readFiles(files)) {
      const lines = files[file]?.split('\n') ?? [];
      for (const [index, line] of lines.entries()) {
        const key = [kind, line].join();
        if (!seen.has(key) && seen.add(key)) yield { files, file, lines, index, line };
      }
    }
}

test('no typo in any line of any example makes its file vanish, or passes a change that hides it', async () => {
  const faults: string[] = [];
  let tried = 0;
  for await (const { files: before, file, lines, index, line } of linesOfExamples())
    for (const typo of new Set(Object.values(TYPOS).map((mistype) => mistype(line)))) {
      if (typo === line || typo.trim() === '') continue;
      tried += 1;
      const files = { ...before, [file]: lines.with(index, typo).join('\n') };
      if ((await readFiles(files)).has(file)) continue;
      const { findings, files: listed } = await checkScenario({ before, files });
      const traces = [...listed.skipped, ...findings.filter(({ rule }) => !rule.startsWith('change/'))];
      if (!traces.some((each) => each.file === file)) faults.push(`vanishes: ${file}: ${typo}`);
      if (findings.every(({ severity }) => severity !== 'error')) faults.push(`passes: ${file}: ${typo}`);
    }
  expect(faults).toEqual([]);
  expect(tried).toBeGreaterThan(1000);
});
