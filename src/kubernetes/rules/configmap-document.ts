import { extensionOf } from '../../core/paths.js';
import { defineRule } from '../../core/rule.js';
import { entriesAt, type StringValue } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { parseJson } from '../../formats/json/index.js';
import type { Problem } from '../../formats/problem.js';
import { embeddedDocument, parseYaml } from '../../formats/yaml/index.js';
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

/** Helm values and Flannel's network, whose readers report their faults. */
const READ_ELSEWHERE = /values.*\.ya?ml$|^net-conf\.json$/;

const READERS = new Map([
  ['.json', jsonProblems],
  ['.yaml', yamlProblems],
  ['.yml', yamlProblems],
]);

export default defineRule({
  id: 'kubernetes/configmap-document',
  on: configMaps,
  severity: 'warning',
  summary: "Text under a ConfigMap's key that ends in .json or .yaml is valid in that format.",
  example: {
    wrong: { 'settings.yaml': configMapWith('settings', ['config.json: |', '  { "port": 80, }']) },
    right: { 'settings.yaml': configMapWith('settings', ['config.json: |', '  { "port": 80 }']) },
  },
  check({ written, name = '' }, report) {
    if (written.file.derivation) return;
    for (const [key, { value }] of entriesAt(written, 'data')) {
      if (value.kind !== 'string' || value.style !== 'block' || value.value.trim() === '' || READ_ELSEWHERE.test(key))
        continue;
      const [problem] = READERS.get(extensionOf(key))?.(value, key) ?? [];
      if (problem?.kind !== 'json' && problem?.kind !== 'yaml') continue;
      report({
        at: problem.at,
        message: `${quote(key)} is not valid ${problem.kind.toUpperCase()}. ${problem.message}`,
        help: 'Kubernetes stores the text as it is, so the fault shows only when a program reads the file.',
        identity: `${name} ${key}`,
      });
    }
  },
});
