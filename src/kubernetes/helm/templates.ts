import { childOf, nameOf } from '../../core/paths.js';
import { SourceFile, type Trace } from '../../core/source-file.js';
import { filesWithRole } from '../../repo/files.js';
import { listScanned } from '../../repo/listing.js';
import { EXCLUDED, reasonToLeave } from '../../repo/scope.js';
import { defineQuery, type Db } from '../../workspace/query.js';
import { manifestsIn, type Manifest } from '../manifest.js';
import { targets } from '../target.js';
import { templateText, type TemplateText } from './template-text.js';

export interface ChartTemplate extends Omit<TemplateText, 'text'> {
  /** The template with its actions masked. */
  readonly document: SourceFile;
}

export interface TemplateObject {
  readonly object: Manifest;
  readonly isWhole: boolean;
}

/** A chart that is published has these, and is probably a copy of someone else's. */
const PUBLISHED = /^(?:sources|home|icon):|artifacthub\.io/m;
const CHART_OF_TEMPLATE = /^(?:(.*?)\/)?templates\/(?!tests\/)/;

export const isOwnChart = defineQuery("a folder is the owner's chart", (db, folder: string) => {
  const chart = db.read(childOf(folder, 'Chart.yaml'));
  return chart !== undefined && !PUBLISHED.test(chart.text) && !reasonToLeave(db, chart.path);
});

function isTemplateOfOwnChart(db: Db, path: string): boolean {
  const match = CHART_OF_TEMPLATE.exec(path);
  return (
    match !== null &&
    !nameOf(path).startsWith('_') &&
    db.get(isOwnChart, match[1] ?? '') &&
    reasonToLeave(db, path) !== EXCLUDED
  );
}

const templateAt = defineQuery("a chart's template", (db, path: string): ChartTemplate[] => {
  const file = db.read(path);
  const read = file && templateText(file);
  if (!read || !/\{\{|^kind:/m.test(file.text)) return [];
  listScanned(db, file.path, 'manifest');
  const trace = (start: number, end: number): Trace => ({
    span: file.span(start, end),
    exact: file.text.slice(start, end) === read.text.slice(start, end),
  });
  const derivation = { kind: 'embedded', name: nameOf(path), trace } as const;
  return [{ ...read, document: new SourceFile(file.path, read.text, { derivation }) }];
});

/** The templates of the owner's charts, except those that a target applies as they stand. */
export const chartTemplates = defineQuery('templates of charts', (db): ChartTemplate[] => {
  const files = filesWithRole(db, 'yaml').filter(({ path }) => isTemplateOfOwnChart(db, path));
  if (files.length === 0) return [];
  const applied = new Set(
    db.get(targets).flatMap(({ deliveries = [] }) => deliveries.flatMap(({ entries }) => entries)),
  );
  return files.flatMap(({ path }) => (applied.has(path) ? [] : db.get(templateAt, path)));
});

export const templateObjects = defineQuery('objects in templates of charts', (db): TemplateObject[] =>
  db.get(chartTemplates).flatMap(({ document, isWhole, unbalanced }) => {
    const { manifests, problems } = manifestsIn(document);
    return unbalanced || problems.length > 0 ? [] : manifests.map((object) => ({ object, isWhole }));
  }),
);
