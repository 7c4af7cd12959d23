import { childOf, folderOf, nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import type { SourceFile } from '../../../core/source-file.js';
import { isEmpty, valueAt } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { findFiles } from '../../../repo/documents.js';
import { listScanned } from '../../../repo/listing.js';
import { defineQuery } from '../../../workspace/query.js';
import { isTemplate } from '../../templating.js';

const REQUIRED = ['name', 'version'];

const isChartFile = ({ path }: SourceFile): boolean => nameOf(path) === 'Chart.yaml';

export const incompleteCharts = defineQuery('charts without a name or a version', (db) =>
  findFiles(db, isChartFile).flatMap((file) => {
    const { documents, problems } = parseYaml(file, 'kubernetes');
    const absent = REQUIRED.filter((key) => isEmpty(valueAt(documents[0], key)));
    if (absent.length === 0 || problems.length > 0 || isTemplate(file.text)) return [];
    // An empty file with nothing beside it only keeps a folder in git.
    const hasContent = ['values.yaml', 'templates'].some((name) => db.kind(childOf(folderOf(file.path), name)));
    if (!hasContent && !valueAt(documents[0], 'dependencies')) return [];
    listScanned(db, file.path, 'helm-values');
    return { file, absent };
  }),
);

export default defineRule({
  id: 'helm/chart-metadata',
  on: incompleteCharts,
  severity: 'warning',
  summary: "A chart's Chart.yaml has a name and a version.",
  example: {
    given: { 'shop/values.yaml': 'replicas: 1\n' },
    wrong: { 'shop/Chart.yaml': 'apiVersion: v2\nname: shop\n' },
    right: { 'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n' },
  },
  check({ file, absent }, report) {
    report({
      at: file.lineSpan(1),
      message: `This chart has no ${listOf(absent.map(quote), 'or')}`,
      help: `Helm stops with "chart.metadata.${absent[0] ?? ''} is required". Give it "apiVersion: v2", a name and a version.`,
      identity: 'metadata',
    });
  },
});
