import { spanOf } from '../../core/diagnostic.js';
import { extensionOf } from '../../core/paths.js';
import { defineRule } from '../../core/rule.js';
import { entriesAt, type StringValue } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { parseJson } from '../../formats/json/index.js';
import { problems as reportedProblems, type Problem } from '../../formats/problem.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
import { defineQuery } from '../../workspace/query.js';
import { configMaps } from '../config-map.js';
import { configMapWith } from '../examples.js';
import { isTemplate } from '../templating.js';

const JSON_STRING = /"(?:[^"\\\n]|\\.)*"/g;
/** Outside strings, anything else is a template, a comment, or a dialect that its reader may accept. */
const JSON_TOKEN = /true|false|null|[\s\d{}[\]:,.eE+"-]/g;
/** One document on each line, or the start of a Go template. */
const NOT_ONE_DOCUMENT = /^\s*[^\s{[]|\}\s*\n\{|\{\{/;
/** Tags and aliases may be defined by the program that reads it. */
const READER_DEFINED = /(?:^|\s)[!*]\w/;

function jsonProblems(text: StringValue, name: string): readonly Problem[] {
  const { problems } = parseJson(embeddedDocument(text, name));
  if (problems.length === 0 || NOT_ONE_DOCUMENT.test(text.value)) return [];
  return text.value.replace(JSON_STRING, '').replace(JSON_TOKEN, '') === '' ? problems : [];
}

function yamlProblems(text: StringValue, name: string): readonly Problem[] {
  if (READER_DEFINED.test(text.value) || isTemplate(text.value)) return [];
  return parseYaml(embeddedDocument(text, name), 'kubernetes').problems;
}

/** Flannel's network, whose reader reports its faults. */
const READ_ELSEWHERE = 'net-conf.json';

const READERS = new Map([
  ['.json', jsonProblems],
  ['.yaml', yamlProblems],
  ['.yml', yamlProblems],
]);

const configMapsWithDb = defineQuery('ConfigMaps that may hold documents', (db) =>
  db.get(configMaps).map((configMap) => ({ ...configMap, db })),
);

export default defineRule({
  id: 'kubernetes/configmap-document',
  on: configMapsWithDb,
  severity: 'warning',
  summary: "Text under a ConfigMap's key that ends in .json or .yaml is valid in that format.",
  example: {
    wrong: { 'settings.yaml': configMapWith('settings', ['config.json: |', '  { "port": 80, }']) },
    right: { 'settings.yaml': configMapWith('settings', ['config.json: |', '  { "port": 80 }']) },
  },
  check({ db, written, name = '' }, report) {
    if (written.file.derivation) return;
    for (const [key, { value }] of entriesAt(written, 'data')) {
      if (value.kind !== 'string' || value.style !== 'block' || value.value.trim() === '' || key === READ_ELSEWHERE)
        continue;
      const [problem] = READERS.get(extensionOf(key))?.(value, key) ?? [];
      if (problem?.kind !== 'json' && problem?.kind !== 'yaml') continue;
      // The values of a release have their syntax errors reported as such.
      if (db.get(reportedProblems).some(({ at }) => spanOf(at).file.path === written.file.path)) continue;
      report({
        at: problem.at,
        message: `${quote(key)} is not valid ${problem.kind.toUpperCase()}. ${problem.message}`,
        help: 'Kubernetes stores the text as it is, so the fault shows only when a program reads the file.',
        identity: `${name} ${key}`,
      });
    }
  },
});
