#!/usr/bin/env node
// Compares the template interpreter with Ansible's Jinja on seeded random templates. Unknown is always allowed;
// a known result must be Ansible's. It needs `npx tsc` first, and a python3 on PATH with ansible-core 2.19 or later
// (and, for the address filters, ansible.utils and netaddr).
//
//   npx tsx scripts/oracles/jinja.mjs [COUNT] [SEED]
//
// SHOW names a verdict whose templates to print.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { templates, VARIABLES } from './jinja-templates.mjs';
import * as jinja from '../../src/formats/jinja/index.js';
import { parseJson } from '../../src/formats/json/index.js';
import { stringValue } from '../../src/core/make-value.js';
import { SourceFile } from '../../src/core/source-file.js';
import { toPlain, valueAt, walk } from '../../src/core/value.js';

const [count = 5000, seed = 1] = process.argv.slice(2).map(Number);
const root = parseJson(new SourceFile('variables.json', VARIABLES)).documents[0];
const variables = (name) => valueAt(root, name);

function ours(text, isFile) {
  const file = new SourceFile('template', text);
  if (isFile) {
    const { pieces } = jinja.renderTemplate(jinja.parseTemplateFile(file), variables);
    const isKnown = pieces?.every(({ kind }) => kind === 'literal' || kind === 'value');
    return isKnown ? pieces.map((piece) => piece.text).join('') : undefined;
  }
  const value = jinja.evaluateTemplate(jinja.parseTemplateValue(stringValue(file.span(0, 0), text)), variables);
  let isKnown = true;
  walk(value, ({ kind }) => (isKnown &&= kind !== 'unknown'));
  return isKnown ? toPlain(value) : undefined;
}

const samples = [...new Map(fc.sample(templates, { numRuns: count, seed })).entries()];
const answers = JSON.parse(
  execFileSync('python3', [fileURLToPath(new URL('jinja.py', import.meta.url))], {
    input: JSON.stringify({ variables: VARIABLES, templates: samples }),
    stdio: ['pipe', 'pipe', 'ignore'],
    maxBuffer: 2 ** 28,
  }),
);

// A part that would fail is unknown here, so an expression that does not use that part still has a value.
const totals = { agree: 0, unknown: 0, 'fail in Ansible and are unknown': 0, 'fail in Ansible only': 0, differ: 0 };
samples.forEach(([text, isFile], index) => {
  const { json, error } = answers[index];
  const result = ours(text, isFile);
  let verdict = error === undefined ? 'unknown' : 'fail in Ansible and are unknown';
  if (result !== undefined && error !== undefined) verdict = 'fail in Ansible only';
  else if (result !== undefined) verdict = isDeepStrictEqual(JSON.parse(json), result) ? 'agree' : 'differ';
  totals[verdict] += 1;
  if (verdict === 'differ' || verdict === process.env.SHOW)
    console.log(`${JSON.stringify(text)}\n  Ansible: ${json ?? error}\n  ours:    ${JSON.stringify(result)}`);
});
const summary = Object.entries(totals).map(([verdict, total]) => `${total} ${verdict}`);
console.log(`${samples.length} templates: ${summary.join(', ')}`);
process.exitCode = totals.differ > 0 ? 1 : 0;
