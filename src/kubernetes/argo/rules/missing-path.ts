import { defineRule } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { namespaceNamed } from '../../flux/examples.js';
import { absentPathFinding } from '../../gitops/folders.js';
import { APP_OF_APPS, applicationOf } from '../examples.js';
import { argoDeliveries } from '../tree.js';

export default defineRule({
  id: 'argo/missing-path',
  on: argoDeliveries,
  severity: 'error',
  summary: "An Application's path is a folder, where its source is this repository.",
  example: {
    given: { ...APP_OF_APPS, 'apps/shop/namespace.yaml': namespaceNamed('shop') },
    wrong: { 'applications/shop.yaml': applicationOf('shop', 'app/shop') },
    right: { 'applications/shop.yaml': applicationOf('shop', 'apps/shop') },
  },
  check({ db, contents, set }, report) {
    for (const { type, source, folder } of contents) {
      const at = stringAt(source, 'path');
      if (type !== 'absent' || !at) continue;
      const [fault, symptom] =
        folder === undefined
          ? at.value.startsWith('/')
            ? ['is absolute', 'app path is absolute']
            : ['is outside the repository', 'app path outside root']
          : ['is a file, not a folder', 'app path is not a directory'];
      const isAbsent = folder !== undefined && db.kind(folder) === undefined;
      report({
        ...(isAbsent
          ? absentPathFinding(db, at, folder, 'folder')
          : { at, message: `The path ${quote(at.value)} ${fault}`, identity: at.value }),
        severity: set ? 'warning' : 'error',
        help: `Argo CD would stop with "${isAbsent ? 'app path does not exist' : symptom}". The path is a folder, from the root of the repository.`,
      });
    }
  },
});
