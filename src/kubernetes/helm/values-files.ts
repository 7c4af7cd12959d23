import { childOf, folderOf, nameOf } from '../../core/paths.js';
import type { SourceFile } from '../../core/source-file.js';
import { withoutSops, withUnknowns } from '../../core/unknowns.js';
import type { Value } from '../../core/value.js';
import { parseYaml } from '../../formats/yaml/index.js';
import { findFiles } from '../../repo/documents.js';
import { listScanned } from '../../repo/listing.js';
import { defineQuery } from '../../workspace/query.js';
import { isTemplate } from '../templating.js';
import { pinOf } from './chart-table.js';
import { helmReleases, type HelmRelease } from './release.js';
import { isOwnChart } from './templates.js';

export const VALUES_FILE = /(?:^|[-_.])values(?:[-_.].*)?\.ya?ml$/;
/** A copy of a chart's defaults has their documentation, and keys that its author chose. */
const DEFAULTS = /^ *(?:## @param|# --) /m;

const TEMPLATE_LINE = /^\s*\{[{%]/;

/** A manifest or a ytt file may have such a name too. */
const looksLikeValues = ({ path, text }: SourceFile): boolean =>
  VALUES_FILE.test(nameOf(path)) && !/^(?:apiVersion:|#@)/m.test(text);

/** Files of the owner's that are named as Helm values are, whatever installs them. */
export const valuesFiles = defineQuery('values files', (db): SourceFile[] => {
  const files = findFiles(db, looksLikeValues).filter(({ text }) => !isTemplate(text, TEMPLATE_LINE));
  for (const { path } of files) listScanned(db, path, 'helm-values');
  return files;
});

export interface Values {
  readonly values: Value;
  /** A table of the chart's own keys and types checks them too. */
  readonly hasTable: boolean;
}

function hasTable(release: HelmRelease): boolean {
  return release.chart === 'cilium' || (release.chart === 'app-template' && (pinOf(release)?.major ?? 0) >= 2);
}

/** The values of each release, and of the values files that no release reads. */
export const allValues = defineQuery('all Helm values', (db): Values[] => {
  const ofReleases = db.get(helmReleases).map((release) => ({ values: release.values, hasTable: hasTable(release) }));
  const read = new Set(
    ofReleases.flatMap(({ values }) => [...values.entries.values()].map(({ key }) => key.file.path)),
  );
  const isOwn = ({ path, text }: SourceFile): boolean =>
    !DEFAULTS.test(text) && (!db.kind(childOf(folderOf(path), 'Chart.yaml')) || db.get(isOwnChart, folderOf(path)));
  const others = db
    .get(valuesFiles)
    .filter((file) => !read.has(file.path) && isOwn(file))
    .map((file) => parseYaml(file, 'kubernetes'))
    .flatMap(({ documents, problems }) => (problems.length > 0 ? [] : documents));
  return [...ofReleases, ...others.map((root) => ({ values: withUnknowns(withoutSops(root)), hasTable: false }))];
});
