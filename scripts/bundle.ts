// Builds dist/: one copy of the program in shared/, and an entry each for the action, the command line and the library.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build, type BuildOptions, type Metafile, type Plugin } from 'esbuild';

const ENTRIES = { action: 'src/action/main.ts', cli: 'src/cli/index.ts', library: 'src/index.ts' };
const TABLE = /new URL\(\s*'(\.\/data\/[a-z][\w.-]+)',\s*import\.meta\.url/g;
const LATE_PACKAGES = 'src/formats/packages.ts';
const LATE_PACKAGE = /\bload\('([\w-]+)'\)/g;
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

process.chdir(join(import.meta.dirname, '..'));

/** The folders of the packages that an output holds or loads. */
function packagesIn(output: string, { outputs }: Metafile): string[] {
  const reached = new Set([output]);
  for (const path of reached)
    for (const next of outputs[path]?.imports ?? []) if (!next.external) reached.add(next.path);
  const inputs = [...reached].flatMap((path) => Object.keys(outputs[path]?.inputs ?? {}));
  return [...new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []))];
}

function licenceOf(folder: string): string {
  const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<string, string>;
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return [name, license, file && readFileSync(join(folder, file), 'utf8').trim()].filter(Boolean).join('\n');
}

/** esbuild leaves other characters in patterns, and a single one makes Node keep and scan the whole file at twice the size. */
function inAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

const OPTIONS = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // Names and short lines stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  legalComments: 'none',
  metafile: true,
  write: false,
} satisfies BuildOptions;

const loader = readFileSync(LATE_PACKAGES, 'utf8');
const late = await build({
  ...OPTIONS,
  entryPoints: [...loader.matchAll(LATE_PACKAGE)].map(([, name = '']) => ({ in: name, out: name })),
  outdir: 'dist/shared/data',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
});
// Code may end up in an entry's folder or in shared/, and this path leads to the tables from both.
const loadingFromData: Plugin = {
  name: 'tables and packages that are loaded on first use',
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]src[\\/]formats[\\/]packages\.ts$/ }, () => ({
      contents: loader.replace(LATE_PACKAGE, "load('../shared/data/$1.cjs')"),
      loader: 'ts',
    }));
    bundler.onLoad({ filter: /[\\/]src[\\/].*\.[jt]s$/ }, ({ path }) => {
      const text = readFileSync(path, 'utf8');
      const contents = text.replace(TABLE, (call) => call.replace('./data/', '../shared/data/'));
      return contents === text ? undefined : { contents, loader: 'ts' };
    });
  },
};

const { metafile, outputFiles } = await build({
  ...OPTIONS,
  entryPoints: Object.entries(ENTRIES).map(([name, entry]) => ({ in: entry, out: `${name}/index` })),
  outdir: 'dist',
  chunkNames: 'shared/[name]-[hash]',
  splitting: true,
  format: 'esm',
  plugins: [loadingFromData],
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: "import{createRequire as __require_from}from'node:module';const require=__require_from(import.meta.url);",
  },
});

for (const folder of ['action', 'cli', 'shared']) rmSync(join('dist', folder), { recursive: true, force: true });
for (const { path, text } of [...outputFiles, ...late.outputFiles]) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, inAscii(text), { mode: text.startsWith('#!') ? 0o755 : 0o644 });
}
// Tables that are read at run time.
for (const source of Object.keys(metafile.inputs).filter((path) => path.startsWith('src/')))
  for (const [, table = ''] of readFileSync(source, 'utf8').matchAll(TABLE)) {
    const target = join('dist/shared/data', basename(table));
    if (existsSync(target)) throw new Error(`Two tables are named ${basename(table)}.`);
    cpSync(join(dirname(source), table), target);
  }
for (const name of Object.keys(ENTRIES)) {
  const folders = [
    ...packagesIn(`dist/${name}/index.js`, metafile),
    ...Object.keys(late.metafile.outputs).flatMap((output) => packagesIn(output, late.metafile)),
  ];
  const licences = [...new Set(folders)].sort().map(licenceOf);
  writeFileSync(join('dist', name, 'licenses.txt'), `${licences.join('\n\n')}\n`);
}
