import { groupBy } from '../../../core/collections.js';
import { folderOf } from '../../../core/paths.js';
import { defineRule } from '../../../core/rule.js';
import { itemsAt, stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { targets } from '../../target.js';
import { webWith } from '../examples.js';
import { textAt } from '../resource.js';

const RELEASE = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: web
spec:
  interval: 1h
  chartRef:
    kind: OCIRepository
    name: web
  valuesFrom:
    - kind: ConfigMap
      name: web-values
`;
const GENERATOR = 'configMapGenerator:\n  - name: web-values\n    files:\n      - values.yaml\n';

export default defineRule({
  id: 'kustomize/hashed-name',
  on: targets,
  severity: 'error',
  summary: "A HelmRelease's `valuesFrom` follows the hash that Kustomize adds to a generated name.",
  example: {
    given: { 'web/release.yaml': RELEASE, 'web/values.yaml': 'replicas: 2\n' },
    wrong: webWith(GENERATOR, ['release.yaml']),
    right: webWith(`${GENERATOR}    options:\n      disableNameSuffixHash: true\n`, ['release.yaml']),
  },
  check({ objects, gaps, isIdle }, report) {
    // An overlay would bring the configuration.
    if (isIdle) return;
    const hashed = groupBy(objects, ({ kind, history }) =>
      history?.hash === 'added' ? `${kind} ${history.ids[0]?.name ?? ''}` : undefined,
    );
    // A plugin or an unread file beside the generator may do the renaming.
    const unseen = new Set(
      gaps.flatMap(({ kind, at }) => (kind === 'broken' || kind === 'unsupported' ? folderOf(at.file.path) : [])),
    );
    for (const { written, namespace } of objects.filter(({ kind }) => kind === 'HelmRelease'))
      for (const source of itemsAt(written, 'spec', 'valuesFrom')) {
        const [kind, name] = [textAt(source, 'kind'), stringAt(source, 'name')];
        // Where the namespaces differ, whoever applies the build may yet make them one.
        const generated = hashed.get(`${kind} ${name?.value ?? ''}`)?.find((each) => each.namespace === namespace);
        if (!name || !generated || unseen.has(folderOf(generated.at.file.path))) continue;
        if (objects.some((each) => each.kind === kind && each.name === name.value)) continue;
        report({
          at: name,
          explains: 'line',
          message: `Kustomize adds a hash to the name of ${kind} ${quote(name.value)}, but not here`,
          help: 'The HelmRelease would fail with "could not resolve chart values reference". Set "disableNameSuffixHash: true", or list a nameReference for spec/valuesFrom/name under "configurations" and give both objects one namespace.',
          related: [{ at: generated, message: 'It is generated here' }],
          identity: `${kind} ${name.value}`,
        });
      }
  },
});
