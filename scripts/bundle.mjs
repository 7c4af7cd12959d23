// Builds dist/: the action, the command line and the library, each with the licences of what it bundles.
// Usage: node scripts/bundle.mjs [action|cli|library]...
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import ncc from '@vercel/ncc';

const ENTRIES = { action: 'action/main.js', cli: 'cli/main.js', library: 'index.js' };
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

async function bundle(name, entry) {
  const options = {
    cache: false,
    quiet: true,
    minify: true,
    target: 'es2022',
    license: 'licenses.txt',
    assetBuilds: false,
  };
  const { code, assets } = await ncc(join(process.cwd(), '.build', entry), options);
  rmSync(join('dist', name), { recursive: true, force: true });
  write(join('dist', name, 'index.js'), escapedToAscii(code), code.startsWith('#!') ? 0o755 : 0o644);
  for (const [path, { source }] of Object.entries(assets)) write(join('dist', name, path), source);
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
const stranger = named.find((name) => !Object.hasOwn(ENTRIES, name));
if (stranger) throw new Error(`There is no bundle "${stranger}".`);
const wanted = named.length > 0 ? named : Object.keys(ENTRIES);

compile();
for (const name of wanted) await bundle(name, ENTRIES[name]);
if (wanted.includes('library')) copyDeclarations('index.d.ts');
