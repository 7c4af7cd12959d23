import { spanOf } from '../../../core/diagnostic.js';
import { folderOf, nameOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import type { SourceFile } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { findFiles } from '../../../repo/documents.js';
import { filesWithRole, kustomizationIn } from '../../../repo/files.js';
import { listScanned } from '../../../repo/listing.js';
import { defineQuery } from '../../../workspace/query.js';
import { ACCOUNT } from '../examples.js';
import { faults } from '../faults.js';

const NAME = 'kustomization.yaml';

function looksMisnamed({ path, text }: SourceFile): boolean {
  if (!/^[kc]\w+\.ya?ml$/i.test(nameOf(path)) || !/^apiVersion: *["']?kustomize\.config\.k8s\.io\//m.test(text))
    return false;
  const stem = nameOf(path).replace(/\..*/, '');
  return stem === 'kustomize' || didYouMean(stem, ['kustomization']) !== undefined;
}

export const misnamedKustomizations = defineQuery('misnamed kustomizations', (db) => {
  const files = findFiles(db, looksMisnamed).filter(
    ({ path }) =>
      kustomizationIn(db, folderOf(path)) === undefined &&
      !filesWithRole(db, 'script').some(({ text }) => text.includes(nameOf(path))),
  );
  for (const { path } of files) listScanned(db, path, 'kustomization');
  return files;
});

/** Flux takes such a file for a manifest, and the build's fault is reported as that. */
const unreported = defineQuery('misnamed kustomizations that no build reads', (db) =>
  db.get(misnamedKustomizations).filter((file) => !db.get(faults).some(({ at }) => spanOf(at).file.path === file.path)),
);

const TEXT = 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:\n  - account.yaml\n';

export default defineRule({
  id: 'kustomize/misnamed-file',
  on: unreported,
  severity: 'warning',
  summary: `A kustomization's file is named ${NAME}.`,
  example: { given: ACCOUNT, wrong: { 'web/kustomisation.yaml': TEXT }, right: { [`web/${NAME}`]: TEXT } },
  check(file, report) {
    report({
      at: file.lineSpan(1),
      message: `Kustomize reads "${NAME}", not ${quote(nameOf(file.path))}`,
      help: 'Kustomize stops with "unable to find one of", and Argo CD takes the folder for plain manifests. Rename it with "git mv".',
      identity: 'name',
    });
  },
});
