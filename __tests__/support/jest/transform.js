import { dirname, sep } from 'node:path';
import { buildSync } from 'esbuild';
import { BUNDLE, SOURCE, urlOf } from './bundle-source.js';

/** Jest takes a `.mjs` file for an ES module, so those alone are inlined. */
function asCommonJs(text, path) {
  const { outputFiles } = buildSync({
    stdin: { contents: text, sourcefile: path, resolveDir: dirname(path), loader: 'ts' },
    outfile: path + '.cjs',
    write: false,
    bundle: true,
    external: ['*.js'],
    packages: 'external',
    platform: 'node',
    target: 'node20',
    define: { 'import.meta.url': urlOf(path) },
    supported: { 'dynamic-import': false },
    sourcemap: 'inline',
  });
  return outputFiles[0].text;
}

const fromBundle = `module.exports = require(${JSON.stringify(BUNDLE)})[__filename]();`;

export default {
  process: (text, path) => ({ code: path.startsWith(SOURCE + sep) ? fromBundle : asCommonJs(text, path) }),
};
