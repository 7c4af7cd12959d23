import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { repeatedKeysIn } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { chartTemplates } from '../templates.js';

const account = (end: string): ExampleFiles => ({
  'shop/templates/account.yaml': `{{- if .Values.account }}\napiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: shop\n${end}`,
});

export default defineRule({
  id: 'helm/template-syntax',
  on: chartTemplates,
  severity: 'warning',
  summary: "A chart's template closes each of its blocks, and gives valid YAML.",
  example: {
    given: { 'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n' },
    wrong: account(''),
    right: account('{{- end }}\n'),
  },
  check({ document, isWhole, unbalanced }, report) {
    if (unbalanced) {
      const { at, word } = unbalanced;
      const isStray = word === 'end' || word === 'else';
      report({
        at,
        message: isStray ? `This ${quote(word)} is outside any block` : `This ${quote(word)} has no "end"`,
        help: `Helm stops with "parse error" and "unexpected ${isStray ? `{{${word}}}` : 'EOF'}". Give each "if", "with" and "range" one "end".`,
        identity: word,
      });
    }
    if (!isWhole) return;
    const { documents, problems } = parseYaml(document, 'kubernetes');
    const [problem] = problems;
    if (problem)
      report({
        at: problem.at,
        message: `This template does not give valid YAML. ${problem.message}`,
        help: 'Helm stops with "YAML parse error", whatever the values are.',
        identity: 'yaml',
      });
    for (const { name, last } of problem ? [] : documents.flatMap(repeatedKeysIn))
      if (!name.includes('${'))
        report({
          at: last.key,
          message: `This template sets ${quote(name)} twice`,
          help: 'One of the values is lost, and Flux may stop with "already defined at line". Remove or rename one.',
          identity: name,
        });
  },
});
