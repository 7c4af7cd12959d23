import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { absentPathFinding } from '../../gitops/folders.js';
import { APP_OF_APPS, applicationOf } from '../examples.js';
import { argoDeliveries } from '../tree.js';
import { valuesFilesOf } from '../values-files.js';

export default defineRule({
  id: 'argo/missing-values',
  on: argoDeliveries,
  severity: 'error',
  summary: "Each of an Application's values files exists, and each `$name` in one is the `ref` of a source.",
  example: {
    given: {
      ...APP_OF_APPS,
      'charts/shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
      'charts/shop/values-prod.yaml': 'replicas: 3\n',
    },
    wrong: {
      'applications/shop.yaml': applicationOf('shop', 'charts/shop', 'helm:', '  valueFiles: [values-prod.yml]'),
    },
    right: {
      'applications/shop.yaml': applicationOf('shop', 'charts/shop', 'helm:', '  valueFiles: [values-prod.yaml]'),
    },
  },
  check({ db, contents, set }, report) {
    for (const file of contents.flatMap((content) => valuesFilesOf(db, content, contents))) {
      if (file.is === 'absent')
        report({
          ...absentPathFinding(db, file.at, file.path, 'file'),
          severity: set ? 'warning' : 'error',
          help: 'Argo CD would stop with "no such file or directory". Correct the path, add the file, or set "ignoreMissingValueFiles: true".',
        });
      if (file.is !== 'unmatched') continue;
      const refs = contents.flatMap(({ source }) => stringAt(source, 'ref')?.value ?? []);
      const meant = didYouMean(file.ref, refs) ?? (refs.length === 1 ? refs[0] : undefined);
      report({
        at: file.at,
        message: `No source has the ref ${quote(file.ref)}${meant ? `; did you mean ${quote(meant)}?` : ''}`,
        help: 'Argo CD would stop with "source referenced, but no source has a ref field defined" or "not one of the available sources". Add an item with this "ref" to "sources".',
        fix: meant ? replaceWithin(file.at, `$${file.ref}/`, `$${meant}/`, 'unsafe') : undefined,
        identity: file.ref,
      });
    }
  },
});
