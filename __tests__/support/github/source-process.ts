// Under Jest the action is slow to load, to run and to start git from. So its source runs in one plain process a test file.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll } from '@jest/globals';
import { build, stop } from 'esbuild';

const ENTRY = `export { runAction } from '../../../src/action/action.js';
export { context } from '@actions/github';
export { summary } from '@actions/core';`;

const here = fileURLToPath(new URL('.', import.meta.url));
const realNow = Date.now;
let folder, child, ended;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'preflight-source-'));
  const outfile = join(folder, 'action.mjs');
  await build({
    stdin: { contents: ENTRY, resolveDir: here },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });
  await stop();
  const source = join(here, '../../../src');
  for (const path of readdirSync(source, { recursive: true, encoding: 'utf8' }))
    if (basename(path) === 'data') cpSync(join(source, path), join(folder, 'data'), { recursive: true });
  symlinkSync(join(source, '../node_modules'), join(folder, 'node_modules'), 'junction');
  child = fork(join(here, 'jobs.mjs'), [pathToFileURL(outfile).href], { execArgv: [], env: {} });
  ended = once(child, 'exit');
});

afterAll(async () => {
  child?.kill();
  await ended;
  rmSync(folder, { recursive: true, force: true });
});

export async function callSource(env: NodeJS.ProcessEnv) {
  child.send(env);
  const [answer] = await Promise.race([once(child, 'message'), ended]);
  if (!answer?.now) throw new Error('The action crashed.');
  // The action's clock has jumped over its pauses, and ours follows.
  const skipped = answer.now - realNow();
  Date.now = () => realNow() + skipped;
  return answer;
}
