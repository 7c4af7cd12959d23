import { childOf, folderOf, nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { findFiles } from '../../../repo/documents.js';
import { listScanned } from '../../../repo/listing.js';
import { reasonToLeave } from '../../../repo/scope.js';
import { defineQuery } from '../../../workspace/query.js';

const LIKE_CHART_FILE = /^charts?\.ya?ml$/i;
const CHART_FIELDS = [/^apiVersion: *["']?v[12]\b/m, /^name:/m, /^version:/m];

export const misnamedChartFiles = defineQuery('misnamed files of charts', (db) => {
  const files = findFiles(
    db,
    ({ path, text }) => LIKE_CHART_FILE.test(nameOf(path)) && CHART_FIELDS.every((field) => field.test(text)),
  ).filter(({ path }) => {
    const names = db.list(folderOf(path));
    const isChart = names.includes('values.yaml') || db.kind(childOf(folderOf(path), 'templates')) === 'folder';
    return isChart && !names.includes('Chart.yaml') && !reasonToLeave(db, path);
  });
  for (const { path } of files) listScanned(db, path, 'helm-values');
  return files;
});

const CHART = 'apiVersion: v2\nname: shop\nversion: 1.0.0\n';

export default defineRule({
  id: 'helm/chart-file',
  on: misnamedChartFiles,
  severity: 'warning',
  summary: 'The file that describes a chart is named Chart.yaml.',
  example: {
    given: { 'shop/values.yaml': 'replicas: 1\n' },
    wrong: { 'shop/Chart.yml': CHART },
    right: { 'shop/Chart.yaml': CHART },
  },
  check(file, report) {
    report({
      at: file.lineSpan(1),
      message: `Helm reads "Chart.yaml", not ${quote(nameOf(file.path))}`,
      help: 'Helm stops with "Chart.yaml file is missing" or "unable to detect chart", and Argo CD takes the folder for plain manifests. Rename it with "git mv".',
      identity: 'name',
    });
  },
});
