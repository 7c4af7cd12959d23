import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule } from '../../../core/rule.js';
import { entryAt } from '../../../core/value.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { builders } from '../builders.js';
import { ACCOUNT, webWith } from '../examples.js';
import { ownKustomizations, type Kustomization } from '../kustomization.js';
import { textAt } from '../resource.js';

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

const emptyKustomizations = defineQuery('empty kustomizations', (db) => {
  const own = db.get(ownKustomizations);
  const included = new Set(
    own.flatMap(({ includes }) => includes.flatMap(({ place }) => (place.is === 'folder' ? place.path : []))),
  );
  return own.filter(isBare).map(({ folder, file, root }): Pick<Diagnostic, 'at' | 'severity'> => {
    // Flux rewrites the file at its own path, and a folder that nothing builds may be waiting to be filled.
    const isBuilt =
      included.has(folder) || db.get(builders).some((builder) => builder.tool === 'argo' && builder.folder === folder);
    return { at: entryAt(root, 'resources')?.key ?? file.lineSpan(1), severity: isBuilt ? undefined : 'warning' };
  });
});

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
