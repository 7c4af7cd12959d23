#!/usr/bin/env node
// Compares our reading of YAML with Ansible's own loader (PyYAML on libyaml), on seeded documents.
// Usage: npx tsx scripts/oracles/yaml.mjs [COUNT [FIRST_SEED]]
//        find . -name '*.yml' | npx tsx scripts/oracles/yaml.mjs -      (real files instead)
// The `python` on PATH must have ansible-core.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { documentFor } from './yaml-documents.mjs';
import { parseYaml } from '../../src/formats/yaml/index.js';
import { SourceFile } from '../../src/core/source-file.js';

const ORACLE = `
import datetime, json, struct, sys
from ansible.parsing.utils.yaml import from_yaml
from ansible.parsing.vault import EncryptedString

def name(key):
    return key if isinstance(key, str) else key.isoformat() if isinstance(key, datetime.date) else json.dumps(key)

def shape(value):
    if isinstance(value, (EncryptedString, bytes)): return ['unknown']
    if isinstance(value, dict): return ['map', [[name(key), shape(item)] for key, item in value.items()]]
    if isinstance(value, set): return ['list', sorted(shape(item) for item in value)]
    if isinstance(value, (list, tuple)): return ['list', [shape(item) for item in value]]
    if isinstance(value, datetime.date): return ['date', value.isoformat()]
    if isinstance(value, float): return ['float', 'nan' if value != value else struct.pack('>d', value).hex()]
    if isinstance(value, int) and not isinstance(value, bool): return ['int', str(value)]
    return value

def read(text):
    try: return {'value': shape(from_yaml(text))}
    except Exception as error: return {'error': str(error)[:120]}

json.dump([read(text) for text in json.load(sys.stdin)], sys.stdout)
`;

function bitsOf(number) {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(number);
  return Number.isNaN(number) ? 'nan' : bytes.toString('hex');
}

function shape(value) {
  if (value.kind === 'unknown') return ['unknown'];
  if (value.kind === 'map') return ['map', [...value.entries].map(([name, entry]) => [name, shape(entry.value)])];
  if (value.kind === 'list') return ['list', value.items.map(shape)];
  if (value.kind === 'date') return ['date', value.value];
  if (value.kind !== 'number') return value.value;
  return value.integer ? ['int', String(value.exact ?? value.value)] : ['float', bitsOf(value.value)];
}

function chosenTexts([count = 20_000, first = 0]) {
  if (count !== '-') return Array.from({ length: Number(count) }, (_, index) => documentFor(Number(first) + index));
  const paths = readFileSync(0, 'utf8').split('\n').filter(Boolean);
  return [...new Set(paths.map((path) => readFileSync(path, 'utf8').replace(/^\ufeff/, '')))];
}

const texts = chosenTexts(process.argv.slice(2));
const env = { ...process.env, ANSIBLE_DUPLICATE_YAML_DICT_KEY: 'ignore', ANSIBLE_DEPRECATION_WARNINGS: 'false' };
const answers = JSON.parse(
  execFileSync('python', ['-c', ORACLE], { input: JSON.stringify(texts), env, maxBuffer: 2 ** 30 }),
);

const differences = { 'false errors': [], 'missed errors': [], 'other values': [] };
texts.forEach((text, index) => {
  const { documents, problems } = parseYaml(new SourceFile('vars.yml', text), 'ansible');
  const { value, error } = answers[index];
  const ours = JSON.stringify(documents[0] ? shape(documents[0]) : null);
  if (problems[0] && !error) differences['false errors'].push([text, problems[0].message]);
  else if (!problems[0] && error) differences['missed errors'].push([text, error]);
  else if (!error && ours !== JSON.stringify(value))
    differences['other values'].push([text, `${ours}\n    ${JSON.stringify(value)}`]);
});

for (const [kind, found] of Object.entries(differences)) {
  console.log(`${kind}: ${found.length}`);
  for (const [text, detail] of found.sort(([a], [b]) => a.length - b.length).slice(0, Number(process.env.SHOW ?? 5)))
    console.log(`  ${JSON.stringify(text).slice(0, 500)}\n    ${detail.slice(0, 1000)}`);
}
const differing = Object.values(differences).flat().length;
console.log(
  `${texts.length - differing} of ${texts.length} agree; Ansible rejects ${answers.filter(({ error }) => error).length}`,
);
process.exitCode = differences['false errors'].length > 0 ? 1 : 0;
