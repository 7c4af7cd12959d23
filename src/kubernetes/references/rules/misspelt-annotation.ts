import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { entriesAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { defineQuery } from '../../../workspace/query.js';
import { sectionsOf } from '../../helm/settings.js';
import { allValues } from '../../helm/values-files.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { objectSets } from '../../object-sets.js';
import { podTemplateOf } from '../../objects.js';
import { annotationSpeller } from '../annotations.js';

const misspeltKeys = defineQuery('misspelt annotations', (db) => {
  const meantBy = db.get(annotationSpeller);
  const ofObjects = db
    .get(objectSets)
    .flatMap(({ objects }) => objects)
    .flatMap((object) =>
      [object.root, podTemplateOf(object)].flatMap((root) => valueAt(root, 'metadata', 'annotations') ?? []),
    );
  const ofValues = db
    .get(allValues)
    .flatMap(({ values }) => sectionsOf(values))
    .flatMap(({ map, path }) => (/annotations$/i.test(path.at(-1) ?? '') ? map : []));
  return [...new Set([...ofObjects, ...ofValues])].flatMap((map) =>
    [...entriesAt(map)].flatMap(([name, { key }]) => {
      const meant = meantBy(name);
      return meant === undefined || entriesAt(map).has(meant) ? [] : { name, key, meant };
    }),
  );
});

const annotated = (key: string): ExampleFiles => ({
  'web/account.yaml': objectText('v1', 'ServiceAccount', 'web', `  annotations:\n    ${key}: "1"\n`),
});

export default defineRule({
  id: 'kubernetes/misspelt-annotation',
  on: misspeltKeys,
  severity: 'warning',
  summary: 'The annotations that well-known controllers read are spelled correctly.',
  example: {
    given: APPLIED,
    wrong: annotated('argocd.argoproj.io/sync-waves'),
    right: annotated('argocd.argoproj.io/sync-wave'),
  },
  check({ name, key, meant }, report) {
    report({
      at: key,
      message: `The annotation ${quote(name)} looks like a typo of ${quote(meant)}`,
      help: 'Kubernetes accepts any annotation, so the setting is silently lost. Rename it.',
      fix: replaceWithin(key, name, meant, 'unsafe'),
      identity: name,
    });
  },
});
