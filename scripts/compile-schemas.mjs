// Compiles the schemas that the source imports from formats/schema/compiled/: doing so at start-up would cost more than a run.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';

const root = join(import.meta.dirname, '..');
const output = join(root, 'src/formats/schema/compiled');

const sources = readdirSync(join(root, 'src'), { recursive: true }).filter(
  (path) => path.endsWith('.ts') && !path.includes('compiled'),
);
const imported = new Set(
  sources.flatMap((path) =>
    [...readFileSync(join(root, 'src', path), 'utf8').matchAll(/\/compiled\/([\w-]+)\.js'/g)].map(([, name]) => name),
  ),
);
// write-vocabulary.ts writes this one.
imported.delete('vocabulary');

/** Prose is for editors; the bundles do without it. */
function withoutProse(key, value) {
  return ['description', 'title', '$comment'].includes(key) && typeof value === 'string' ? undefined : value;
}

function compile(name) {
  const schema = JSON.parse(readFileSync(join(root, 'schemas', `${name}.schema.json`), 'utf8'), withoutProse);
  const ajv = new Ajv({
    allErrors: true,
    verbose: true,
    messages: false,
    inlineRefs: false,
    strict: false,
    code: { source: true },
  });
  const code = standalone(ajv, ajv.compile(schema));
  // As on a validator compiled at run time: messages need the whole schema to say where a key belongs.
  const whole = JSON.stringify(schema);
  const held = /const (schema\d+) = $/.exec(code.slice(0, Math.max(code.indexOf(`${whole};`), 0)))?.[1];
  return `${code}module.exports.schema = ${held ?? whole};`;
}

function asModule(code) {
  const helpers = [...new Set([...code.matchAll(/require\("ajv\/dist\/runtime\/(\w+)"\)/g)].map(([, name]) => name))];
  return [
    ...helpers.map((name) => `import ${name} from 'ajv/dist/runtime/${name}.js';`),
    `import { precompiled } from '../precompiled.js';`,
    `export default precompiled(${JSON.stringify(code)}, { ${helpers.join(', ')} });\n`,
  ].join('\n');
}

const DECLARATION = `import type { ValidateFunction } from 'ajv';\ndeclare const validate: ValidateFunction;\nexport default validate;\n`;

rmSync(output, { recursive: true, force: true });
mkdirSync(output, { recursive: true });
for (const name of imported) {
  writeFileSync(join(output, `${name}.js`), asModule(compile(name)));
  writeFileSync(join(output, `${name}.d.ts`), DECLARATION);
}
