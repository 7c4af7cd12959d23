import { childOf } from '../../../core/paths.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { toPlain } from '../../../core/value.js';
import { parseJson } from '../../../formats/json/index.js';
import { problems } from '../../../formats/problem.js';
import { withSymptom } from '../../../formats/schema/violation.js';
import { openNamed } from '../../../repo/documents.js';
import { listSkipped } from '../../../repo/listing.js';
import { defineQuery } from '../../../workspace/query.js';
import { checkAgainstSchema } from '../../shapes/validate.js';
import { isRealFault, isValidated, keyOf, SCHEMA_SYMPTOM } from '../chart-table.js';
import { helmReleases } from '../release.js';

const schemaIn = defineQuery('the schema of a chart', (db, folder: string) => {
  const file = openNamed(db, childOf(folder, 'values.schema.json'));
  const parsed = file && parseJson(file);
  const [root] = parsed?.problems.length === 0 ? parsed.documents : [];
  const limit = parsed?.problems.find(({ kind }) => kind === 'limit');
  if (limit) db.note(problems, limit);
  else if (file && !root) listSkipped(db, file.path, 'it is not valid JSON, so no values were checked against it');
  const hasDependencies = /^dependencies:/m.test(db.read(childOf(folder, 'Chart.yaml'))?.text ?? '');
  return root && { schema: toPlain(root), hasDependencies };
});

export const releasesWithSchema = defineQuery('releases of charts with a schema', (db) =>
  db.get(helmReleases).flatMap((release) => {
    const found = release.folder === undefined || release.skipsSchema ? undefined : db.get(schemaIn, release.folder);
    return found ? { release, ...found } : [];
  }),
);

const releaseWith = (replicas: string): ExampleFiles => ({
  'web.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: web
spec:
  project: default
  destination: { name: in-cluster }
  source:
    repoURL: https://git.example.com/home.git
    path: charts/web
    helm:
      valuesObject:
        replicas: ${replicas}
`,
});

export default defineRule({
  id: 'helm/values-schema',
  on: releasesWithSchema,
  severity: 'error',
  summary: 'The values for a chart in the repository fit its values.schema.json.',
  example: {
    given: {
      'charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'charts/web/values.schema.json': '{ "properties": { "replicas": { "type": "integer" } } }\n',
    },
    wrong: releaseWith('two'),
    right: releaseWith('2'),
  },
  check({ release, schema, hasDependencies }, report) {
    // Helm adds the defaults of each dependency before it validates.
    const seesAll = release.isComplete && !hasDependencies;
    for (const violation of checkAgainstSchema(release.values, schema).filter(isRealFault)) {
      if (violation.kind === 'missing-key' && !seesAll) continue;
      const { at, message, help, fix } = withSymptom(violation, SCHEMA_SYMPTOM);
      const severity = isValidated(release) ? 'error' : 'warning';
      report({ at, message, help, fix, severity, identity: keyOf(violation) });
    }
  },
});
