import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { entryAt } from '../../../core/value.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { defineQuery, type Db } from '../../../workspace/query.js';
import { builders, isIdle } from '../builders.js';
import { ACCOUNT, webWith } from '../examples.js';
import { ownKustomizations, type Kustomization } from '../kustomization.js';
import { textAt } from '../resource.js';
import { includedFolders, pinsOldKustomize } from '../verdicts.js';

export function isBare({ root, file, faults }: Kustomization): boolean {
  const { documents, problems } = parseYaml(file, 'kubernetes');
  if (!root) return problems.length === 0 && documents.every(({ kind }) => kind === 'null');
  const isUnset = (key: string): boolean =>
    ['null', 'string'].includes(entryAt(root, key)?.value.kind ?? '') && textAt(root, key) === '';
  return (
    faults.length === 0 &&
    [...root.entries.keys()].every((key) => key === 'apiVersion' || key === 'kind' || isUnset(key))
  );
}

function severityOf(db: Db, folder: string): Diagnostic['severity'] {
  // A folder that nothing builds may be waiting to be filled.
  if (isIdle(db, folder) || db.get(pinsOldKustomize)) return 'notice';
  // Flux rewrites the file at its own path.
  const isBuilt =
    db.get(includedFolders).has(folder) ||
    db.get(builders).some((builder) => builder.tool === 'argo' && builder.folder === folder);
  return isBuilt ? undefined : 'warning';
}

const emptyKustomizations = defineQuery('empty kustomizations', (db) =>
  db
    .get(ownKustomizations)
    .filter(isBare)
    .map(({ folder, file, root }): Pick<Diagnostic, 'at' | 'severity'> => ({
      at: entryAt(root, 'resources')?.key ?? file.lineSpan(1),
      severity: severityOf(db, folder),
    })),
);

export default defineRule({
  id: 'kustomize/empty',
  on: emptyKustomizations,
  severity: 'error',
  summary: 'A kustomization holds more than its header.',
  example: {
    given: { ...ACCOUNT, 'kustomization.yaml': 'resources:\n  - web\n' },
    wrong: webWith('  # - account.yaml\n', []),
    right: webWith(),
  },
  check(place, report) {
    report({
      ...place,
      message: 'This kustomization is empty',
      help: 'The build would stop with "kustomization.yaml is empty". To apply nothing, write "resources: []".',
      identity: 'empty',
    });
  },
});
