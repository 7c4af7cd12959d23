// Compares the tfvars parser with OpenTofu on the table that the tests use. Only `tofu console` is run, on a module without providers.
// Usage: npx tsx scripts/oracles/tfvars.mjs
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { INVALID, INVALID_JSON, VALID, VALID_JSON } from '../../__tests__/formats/hcl/tfvars-table.mjs';
import { parseTfvars } from '../../src/formats/hcl/index.js';
import { decode } from '../../src/core/encoding.js';
import { SourceFile } from '../../src/core/source-file.js';
import { toPlain, valueAt } from '../../src/core/value.js';

const folder = mkdtempSync(join(tmpdir(), 'tfvars-'));
writeFileSync(join(folder, 'main.tf'), 'variable "a" {\n  default = null\n}\nvariable "b" {\n  default = null\n}\n');

function askTofu(name, bytes) {
  writeFileSync(join(folder, name), bytes);
  const { error, status, stdout, stderr } = spawnSync('tofu', ['console', '-no-color', `-var-file=${name}`], {
    cwd: folder,
    input: 'base64encode(jsonencode(var.a))\n',
    encoding: 'utf8',
  });
  if (error) throw error;
  if (status !== 0 || stderr.includes('Error:')) return { accepted: false };
  return { accepted: true, value: JSON.parse(Buffer.from(/^"(.*)"$/m.exec(stdout)[1], 'base64').toString()) };
}

function askParser(name, bytes) {
  const { text, encoding } = decode(bytes);
  const value = valueAt(parseTfvars(new SourceFile(name, text, { encoding })).documents[0], 'a');
  return value ? { accepted: true, unknown: value.kind === 'unknown', value: toPlain(value) } : { accepted: false };
}

const rows = [
  ['x.tfvars', VALID, true],
  ['x.tfvars', INVALID, false],
  ['x.tfvars.json', VALID_JSON, true],
  ['x.tfvars.json', INVALID_JSON, false],
].flatMap(([name, table, valid]) => Object.entries(table).map(([title, [text]]) => ({ name, title, text, valid })));

const disagreements = rows.filter(({ name, title, text, valid }) => {
  const [theirs, ours] = [askTofu, askParser].map((ask) => ask(name, Buffer.from(text)));
  const sameValue = ours.unknown || isDeepStrictEqual(theirs.value, ours.value);
  if (theirs.accepted === valid && ours.accepted === valid && sameValue) return false;
  console.log(`${name}, ${title}: OpenTofu ${JSON.stringify(theirs)}, the parser ${JSON.stringify(ours)}`);
  return true;
});
rmSync(folder, { recursive: true });
console.log(`${rows.length - disagreements.length} of ${rows.length} files agree`);
process.exitCode = disagreements.length > 0 ? 1 : 0;
