import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { stringAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { objectText } from '../../object-examples.js';
import { isHelmRelease } from '../declared.js';
import { BOOTSTRAPPED, releaseWith } from '../examples.js';
import { referenceIn, resolve } from '../references.js';
import { fluxClusters } from '../subjects.js';

const installing = (chart: string): ExampleFiles => ({
  'clusters/prod/release.yaml': releaseWith(
    'web',
    `chart: { spec: { chart: ${chart}, sourceRef: { kind: HelmRepository, name: shop } } }`,
  ),
});

export default defineRule({
  id: 'flux/chart-name',
  on: fluxClusters,
  severity: 'warning',
  summary: "A HelmRelease names its chart without the repository's name before it.",
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/source.yaml': objectText(
        'source.toolkit.fluxcd.io/v1',
        'HelmRepository',
        'shop',
        'spec: { url: "https://charts.example.com" }\n',
        'flux-system',
      ),
    },
    wrong: installing('shop/web'),
    right: installing('web'),
  },
  check({ target }, report) {
    for (const release of target.objects.filter(isHelmRelease)) {
      const spec = valueAt(release.root, 'spec', 'chart', 'spec');
      const at = stringAt(spec, 'chart');
      if (!at || !/^[\w-]+\/[\w-]+$/.test(at.value)) continue;
      const [reference] = referenceIn(release, valueAt(spec, 'sourceRef'));
      const source = reference?.kind === 'HelmRepository' ? resolve(target, reference) : undefined;
      // In a registry, a chart's name may have a path.
      if (!stringAt(source?.root, 'spec', 'url')?.value.startsWith('http')) continue;
      report({
        at,
        message: `The chart ${quote(at.value)} has a repository's name before its own`,
        help: 'Only the helm command takes that form. Flux stops with "no chart name found". Keep the part after the slash.',
        identity: release.name ?? '',
      });
    }
  },
});
