import { spanOf } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { problems } from '../../../formats/problem.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { isTemplate } from '../../templating.js';
import { valuesFiles } from '../values-files.js';

/** The templates whose text need not be YAML. A bare "$NAME" is plain text to YAML. */
const MARKER = /\{\{|\{%|<%|%\{|\$[{(]|@\w{1,80}@|%\w{1,80}%/;

/** A chart's documentation quotes templates in comments. */
const withoutComments = (text: string): string => text.replace(/(?:^|\s)#.*/g, '');

/** A file that a release reads has its syntax errors reported as such. */
const unreportedProblems = defineQuery('syntax errors in values files that nothing reads', (db) => {
  const found = db.get(valuesFiles).flatMap((file) =>
    parseYaml(file, 'kubernetes')
      .problems.slice(0, 1)
      .filter(() => !isTemplate(withoutComments(file.text), MARKER)),
  );
  if (found.length === 0) return [];
  const reported = new Set(db.get(problems).map(({ at }) => spanOf(at).file.path));
  return found.filter(({ at }) => !reported.has(spanOf(at).file.path));
});

export default defineRule({
  id: 'helm/values-syntax',
  on: unreportedProblems,
  severity: 'warning',
  summary: 'A values file is valid YAML, also where nothing is seen to install it.',
  example: {
    wrong: { 'shop/values.yaml': 'annotations: {}\n  team: shop\n' },
    right: { 'shop/values.yaml': 'annotations:\n  team: shop\n' },
  },
  check({ at, message }, report) {
    report({
      at,
      message: `These values are not valid YAML. ${message}`,
      help: 'Helm stops with "error converting YAML to JSON".',
      identity: 'yaml',
    });
  },
});
