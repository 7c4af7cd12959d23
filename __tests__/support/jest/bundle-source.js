// Jest loads modules anew for each test file, and src has over a thousand. So they are bundled once, before the tests.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

export const SOURCE = join(import.meta.dirname, '../../../src');
export const BUNDLE = join(SOURCE, '../.build/tests/source.cjs');
/** These run when they are loaded, so tests start them from dist. */
const PROGRAMS = /^(cli.index|cli.main|action.main)\.ts$/;

/** CommonJS has no `import.meta`, and each module must still find the files beside it. */
export const urlOf = (path) => JSON.stringify(pathToFileURL(path).href);

const ownUrls = {
  name: 'own-urls',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$|compiled.[\w-]+\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', urlOf(path)),
      loader: 'default',
    })),
};

export default async function bundleSource() {
  const loaders = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((name) => /(?<!\.d)\.ts$/.test(name) && !PROGRAMS.test(name))
    .map((name) => JSON.stringify(join(SOURCE, name)))
    .map((path) => `${path}: () => require(${path})`);
  await build({
    stdin: { contents: `module.exports = { ${loaders.join(',\n')} };`, resolveDir: SOURCE },
    outfile: BUNDLE,
    bundle: true,
    platform: 'node',
    target: 'node20',
    sourcemap: true,
    sourcesContent: false,
    plugins: [ownUrls],
  });
}
