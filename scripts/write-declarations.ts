// Writes dist/library/types: only the declarations that the library's surface reaches.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const TYPES = 'dist/library/types';

process.chdir(join(import.meta.dirname, '..'));
for (const folder of ['.build', TYPES]) rmSync(folder, { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '--project', 'tsconfig.build.json'], { stdio: 'inherit' });

const reached = new Set(['index.d.ts']);
for (const path of reached) {
  cpSync(join('.build', path), join(TYPES, path));
  const text = readFileSync(join('.build', path), 'utf8');
  for (const [, module = ''] of text.matchAll(/(?:from |import\()['"](\.[^'"]*)\.js['"]/g))
    reached.add(join(dirname(path), `${module}.d.ts`));
}
