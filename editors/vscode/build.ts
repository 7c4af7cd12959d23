// Fills out/ with the extension, the bundled server and the licence.
import { cpSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('out', { recursive: true, force: true });
await build({
  entryPoints: ['extension.ts'],
  outfile: 'out/extension.cjs',
  bundle: true,
  platform: 'node',
  external: ['vscode'],
});
for (const folder of ['cli', 'shared']) cpSync(`../../dist/${folder}`, `out/server/${folder}`, { recursive: true });
cpSync('../../LICENSE', 'out/LICENSE');
