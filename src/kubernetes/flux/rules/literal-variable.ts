import { defineRule } from '../../../core/rule.js';
import { entriesAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { configMapWith } from '../../examples.js';
import { isKustomization } from '../declared.js';
import { namesIn } from '../envsubst.js';
import { BOOTSTRAPPED, kustomizationWith, namespaceNamed } from '../examples.js';
import { plainTextsIn } from '../plain-texts.js';
import { fluxClusters } from '../subjects.js';
import { isExempt, placeOf } from '../substitution.js';

const POST_BUILD = ['postBuild:', '  substituteFrom:', '    - { kind: ConfigMap, name: cluster-settings }'];

export default defineRule({
  id: 'flux/literal-variable',
  on: fluxClusters,
  severity: 'warning',
  summary: "A Kustomization whose objects read the cluster's settings has a `postBuild`.",
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/settings.yaml': configMapWith('cluster-settings', ['DOMAIN: example.com'], 'flux-system'),
      'clusters/prod/blog.yaml': kustomizationWith('blog', 'apps/blog', ...POST_BUILD),
      'apps/blog/namespace.yaml': namespaceNamed('blog'),
      'apps/shop/settings.yaml': configMapWith('shop', ['host: shop.${DOMAIN}'], 'shop'),
    },
    wrong: { 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop') },
    right: { 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop', ...POST_BUILD) },
  },
  check({ target: { deliveries } }, report) {
    const sources = new Set(
      deliveries.flatMap(({ variableSources }) => variableSources.flatMap(({ object }) => object ?? [])),
    );
    const settings = new Map(
      [...sources].flatMap(({ root }) => [...entriesAt(root, 'data'), ...entriesAt(root, 'stringData')]),
    );
    if (settings.size === 0) return;
    for (const { owner, objects, variables, variableSources, isAssumed } of deliveries) {
      if (variables || variableSources.length > 0 || isAssumed) continue;
      // What a child Kustomization holds, and the settings themselves, are filled in later.
      const [use] = objects
        .filter((object) => !isKustomization(object) && !isExempt(object) && !sources.has(object))
        .flatMap((object) => plainTextsIn(object, /\$\{/))
        .flatMap((value) =>
          namesIn(value.value).flatMap((name) =>
            [settings.get(name) ?? []].flat().map(({ key }) => ({ name, value, key })),
          ),
        );
      if (!use) continue;
      report({
        at: placeOf(use.name, use.value),
        message: `The variable ${quote(use.name)} is not substituted, because Kustomization ${quote(owner.name ?? '')} has no "postBuild"`,
        help: 'Flux would apply the text as it stands, with its dollar sign and braces. Add "postBuild.substituteFrom" to the Kustomization.',
        related: [
          { at: owner, message: 'The Kustomization that applies it' },
          { at: use.key, message: 'Set here for others' },
        ],
        identity: owner.name ?? '',
      });
    }
  },
});
