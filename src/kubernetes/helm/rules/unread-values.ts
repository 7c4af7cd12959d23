import { groupBy } from '../../../core/collections.js';
import { childOf } from '../../../core/paths.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { entriesAt, itemsAt, stringAt } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { parseYaml } from '../../../formats/yaml/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { applicationOf } from '../../argo/examples.js';
import { manifestFilesIn } from '../../argo/content.js';
import { helmReleases } from '../release.js';

/** Helm gives these to every dependency, or reads them itself. */
const ALWAYS_READ = ['global', 'tags', 'exports'];

/** The keys at the top of a wrapper's values that name no dependency, and that none of its own templates mentions. */
const unreadKeys = defineQuery('values that a wrapper chart passes to nothing', (db) => {
  const byWrapper = groupBy(db.get(helmReleases), ({ wrapper }) => wrapper?.values);
  return [...byWrapper].flatMap(([values, releases]) => {
    // Cilium has a rule of its own.
    if (releases.some(({ chart }) => chart === 'cilium')) return [];
    const folder = releases[0].wrapper?.folder ?? '';
    const file = db.read(childOf(folder, 'Chart.yaml'));
    const dependencies = itemsAt(file && parseYaml(file, 'kubernetes').documents[0], 'dependencies');
    const names = dependencies.flatMap((each) => (stringAt(each, 'alias') ?? stringAt(each, 'name'))?.value ?? []);
    const templates = childOf(folder, 'templates');
    const texts = manifestFilesIn(db, templates, true).map((path) => db.read(path)?.text ?? '{{ include');
    // A helper, a library or a vendored subchart may read anything.
    const isOpen =
      texts.some((text) => /\{\{-? *(?:include|template|tpl)\b|\.Values(?![.\w])/.test(text)) ||
      db.list(templates).some((name) => name.startsWith('_')) ||
      db.kind(childOf(folder, 'charts'));
    if (isOpen) return [];
    const isRead = (name: string): boolean =>
      [...names, ...ALWAYS_READ].includes(name) ||
      [...texts, file?.text ?? ''].some((text) => text.includes(`.${name}`) || text.includes(`${name}.`));
    return [...entriesAt(values)]
      .filter(
        ([name, { key, value }]) =>
          !isRead(name) && !/[&]\w/.test(key.file.text.slice(key.start, Math.max(key.end, value.end))),
      )
      .map(([name, { key }]) => ({ name, at: key, names }))
      .slice(0, 1);
  });
});

const values = (text: string): ExampleFiles => ({ 'shop/values.yaml': text });

export default defineRule({
  id: 'helm/unread-values',
  on: unreadKeys,
  severity: 'warning',
  summary: "A chart that wraps another has that chart's values under its name.",
  example: {
    given: {
      'shop.yaml': applicationOf('shop', 'shop'),
      'shop/Chart.yaml':
        'apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies:\n  - { name: podinfo, version: 6.0.0 }\n',
    },
    wrong: values('replicaCount: 2\n'),
    right: values('podinfo:\n  replicaCount: 2\n'),
  },
  check({ name, at, names }, report) {
    report({
      at,
      message: `Nothing reads ${quote(name)} at the top of these values`,
      help: `Helm gives a dependency only what is under its name, so the setting is silently lost. Move it under ${listOf(names.map(quote), 'or')}.`,
      identity: name,
    });
  },
});
