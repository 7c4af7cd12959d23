// Compiles the schemas that the source imports from formats/schema/compiled/: doing so at start-up would cost more than a run.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv, type SchemaObject } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { buildSync } from 'esbuild';

const root = join(import.meta.dirname, '..');
const output = join(root, 'src/formats/schema/compiled');

const sources = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' }).filter(
  (path) => path.endsWith('.ts') && !path.includes('compiled'),
);
const imported = new Set(
  sources.flatMap((path) =>
    [...readFileSync(join(root, 'src', path), 'utf8').matchAll(/\/compiled\/([\w-]+)\.js'/g)].map(
      ([, name = '']) => name,
    ),
  ),
);
// write-vocabulary.ts writes this one.
imported.delete('vocabulary');

/** Prose is for editors; the bundles do without it. */
function withoutProse(key: string, value: unknown): unknown {
  return ['description', 'title', '$comment'].includes(key) && typeof value === 'string' ? undefined : value;
}

function compile(name: string): string {
  const schema = JSON.parse(
    readFileSync(join(root, 'schemas', `${name}.schema.json`), 'utf8'),
    withoutProse,
  ) as SchemaObject;
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    messages: false,
    inlineRefs: false,
    strict: false,
    code: { source: true },
  });
  const code = standalone.default(ajv, ajv.compile(schema));
  // As on a validator compiled at run time: messages need the whole schema to say where a key belongs.
  const whole = ajv.scope.getValue('schema', schema)?.str ?? JSON.stringify(schema);
  return `${code}module.exports.schema = ${whole};`;
}

const DECLARATION = `import type { ValidateFunction } from 'ajv';\ndeclare const validate: ValidateFunction;\nexport default validate;\n`;

rmSync(output, { recursive: true, force: true });
for (const name of imported) {
  const file = `./data/${name}.validator.cjs`;
  // Bundled, because the package ships without Ajv's helpers.
  buildSync({
    stdin: { contents: compile(name), resolveDir: root },
    outfile: join(output, file),
    absWorkingDir: root,
    bundle: true,
    platform: 'node',
    minify: true,
  });
  writeFileSync(
    join(output, `${name}.js`),
    `import { precompiled } from '../precompiled.js';\nexport default precompiled(new URL('${file}', import.meta.url));\n`,
  );
  writeFileSync(join(output, `${name}.d.ts`), DECLARATION);
}
