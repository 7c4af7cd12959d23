import { defineRule } from '../../../core/rule.js';
import { stringAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { namespaceNamed } from '../../flux/examples.js';
import { manifestsIn } from '../../manifest.js';
import { manifestFilesIn, recurses } from '../content.js';
import { APP_OF_APPS, applicationOf } from '../examples.js';
import { argoDeliveries } from '../tree.js';

export default defineRule({
  id: 'argo/missing-recurse',
  on: argoDeliveries,
  severity: 'warning',
  summary: 'An Application whose manifests are all in subfolders sets `directory.recurse`.',
  example: {
    given: { ...APP_OF_APPS, 'apps/shop/base/namespace.yaml': namespaceNamed('shop') },
    wrong: { 'applications/shop.yaml': applicationOf('shop', 'apps/shop') },
    right: { 'applications/shop.yaml': applicationOf('shop', 'apps/shop', 'directory: { recurse: true }') },
  },
  check({ db, contents }, report) {
    for (const { type, source, folder } of contents) {
      const at = stringAt(source, 'path');
      if (type !== 'directory' || folder === undefined || !at || recurses(source) || valueAt(source, 'ref')) continue;
      if (manifestFilesIn(db, folder, false).length > 0) continue;
      const below = manifestFilesIn(db, folder, true).flatMap((path) => db.read(path) ?? []);
      const object = below.find((file) => manifestsIn(file).manifests.length > 0);
      if (!object) continue;
      report({
        at,
        message: `The path ${quote(at.value)} has manifests only in subfolders, which Argo CD does not read`,
        help: 'The Application would be "Synced" with no resources. Set "directory.recurse: true", or name the subfolder.',
        related: [{ at: object.lineSpan(1), message: 'One that is left out' }],
        identity: at.value,
      });
    }
  },
});
