// Builds dist/: the action, the command line and the library, each with the licences of what it bundles.
// Usage: node scripts/bundle.mjs [action|cli|library]...
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import ncc from '@vercel/ncc';

const BUNDLES = {
  action: { entry: 'action/main.js', esm: true, minify: true },
  // CommonJS, because Node 20 can keep the bytecode of a script but not of a module. cli/launch.ts starts it.
  cli: { entry: 'cli/main.js', esm: false, minify: true },
  // A user's script that fails shows the library's lines and stack frames.
  library: { entry: 'index.js', esm: true, minify: false },
};
const LICENCES = 'licenses.txt';
const COMPILED_SCHEMAS = 'formats/schema/compiled';

process.chdir(join(import.meta.dirname, '..'));

function write(path, content, mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode });
}

/** Once for all three bundles: ncc would type-check the source again for each. */
function compile() {
  rmSync('.build', { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--declaration', '--stripInternal', '--noCheck'], { stdio: 'inherit' });
  cpSync(join('src', COMPILED_SCHEMAS), join('.build', COMPILED_SCHEMAS), { recursive: true });
}

/** Node decodes a file several times faster if all of it is ASCII, which is worth a tenth of a small run. */
function escapedToAscii(code) {
  const [unsafe] = /\\[\x80-\uffff]|\.raw`[^`]*[\x80-\uffff][^`]*`/.exec(code) ?? [];
  if (unsafe) throw new Error(`An escape would change the meaning of ${unsafe}`);
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

async function bundle(name, { entry, esm, minify }) {
  const options = {
    cache: false,
    quiet: true,
    minify,
    esm,
    target: 'es2022',
    // ncc writes one list for each chunk, and under one name only the last would survive.
    license: `[id].${LICENCES}`,
    assetBuilds: false,
  };
  const { code, assets } = await ncc(join(process.cwd(), '.build', entry), options);
  rmSync(join('dist', name), { recursive: true, force: true });
  const folder = join('dist', name, esm ? '' : 'bundle');
  write(join(folder, 'index.js'), escapedToAscii(code));
  if (!esm) write(join(folder, 'package.json'), '{ "type": "commonjs" }\n');
  const licences = [];
  for (const path of Object.keys(assets).sort())
    if (path.endsWith(LICENCES)) licences.push(assets[path].source);
    else write(join(folder, path), assets[path].source);
  write(join('dist', name, LICENCES), licences.join('\n'));
}

/** Only the declarations that the library's surface reaches. */
function copyDeclarations(path, copied = new Set()) {
  if (copied.has(path)) return;
  copied.add(path);
  const text = readFileSync(join('.build', path), 'utf8');
  write(join('dist/library/types', path), text);
  for (const [, module] of text.matchAll(/(?:from |import\()['"](\.[^'"]*)\.js['"]/g))
    copyDeclarations(join(dirname(path), `${module}.d.ts`), copied);
}

const named = process.argv.slice(2);
const stranger = named.find((name) => !Object.hasOwn(BUNDLES, name));
if (stranger) throw new Error(`There is no bundle "${stranger}".`);
const wanted = named.length > 0 ? named : Object.keys(BUNDLES);

compile();
for (const name of wanted) await bundle(name, BUNDLES[name]);
if (wanted.includes('cli')) write('dist/cli/index.js', readFileSync('.build/cli/launch.js'), 0o755);
if (wanted.includes('library')) copyDeclarations('index.d.ts');
