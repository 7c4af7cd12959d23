import { spanOf } from '../../../core/diagnostic.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import type { SourceFile } from '../../../core/source-file.js';
import { findFiles } from '../../../repo/documents.js';
import { hasRole, matchesIn } from '../../../repo/files.js';
import { listScanned } from '../../../repo/listing.js';
import { defineQuery } from '../../../workspace/query.js';
import { applicationWith } from '../../argo/examples.js';
import { faults } from '../../kustomize/faults.js';

/**
 * A pointer into an object with `\/` in it, or with a step after the prefix of a label or an annotation.
 * It is found in the text, since patches are often strings or templates.
 */
const UNESCAPED_SLASH =
  /(?:path:|from:|-) +["']?(\/(?:metadata|spec)\/(?:[\w./~-]{0,300}\\|(?:[\w-]+\/){0,20}(?:annotations|labels|matchLabels|nodeSelector)\/[\w-]+\.[\w.-]+)\/[\w./\\~-]+)/dg;
const HAS_POINTERS = /\bop: |jsonPointers:/;

const looksWrong = ({ path, text }: SourceFile): boolean =>
  hasRole(path, 'yaml') && HAS_POINTERS.test(text) && text.search(UNESCAPED_SLASH) >= 0;

export const filesWithWrongPointers = defineQuery('files with wrong JSON pointers', (db) => {
  const files = findFiles(db, looksWrong);
  for (const { path } of files) listScanned(db, path, 'manifest');
  return files;
});

/** A patch that fails in a build of ours is reported as that. */
const unreported = defineQuery('wrong JSON pointers that no build meets', (db) =>
  db.get(filesWithWrongPointers).flatMap((file) => {
    const isReported = db.get(faults).some(({ kind, at }) => kind === 'patch' && spanOf(at).file.path === file.path);
    return isReported ? [] : matchesIn(file, UNESCAPED_SLASH);
  }),
);

const ignoring = (key: string): ExampleFiles => ({
  'shop.yaml': applicationWith(
    'shop',
    'source: { repoURL: "https://charts.example.com", chart: shop, targetRevision: 1.4.0 }',
    'ignoreDifferences:',
    '  - kind: Service',
    '    jsonPointers:',
    `      - /metadata/annotations/${key}`,
  ),
});

export default defineRule({
  id: 'kubernetes/json-pointer',
  on: unreported,
  severity: 'warning',
  summary: 'In a JSON pointer, a slash inside a key is written `~1`.',
  example: { wrong: ignoring('example.com/owner'), right: ignoring('example.com~1owner') },
  check({ at, text }, report) {
    report({
      at,
      message: 'This JSON pointer has a slash inside a key',
      help: 'Every "/" starts a new step, even after a backslash. A patch fails with "doc is missing path", and a difference is not ignored. Write the slash as "~1".',
      identity: text,
    });
  },
});
