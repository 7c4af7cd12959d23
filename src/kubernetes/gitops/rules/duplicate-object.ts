import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { toPlain, entriesAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { configMapWith } from '../../examples.js';
import { BOOTSTRAPPED, kustomizationWith } from '../../flux/examples.js';
import type { Manifest } from '../../manifest.js';
import { targets } from '../../target.js';
import { identityOf, markOn } from '../objects.js';

/** Without labels and annotations, in which two copies often differ harmlessly. */
function contentOf({ written }: Manifest): unknown[] {
  return [...entriesAt(written)]
    .flatMap(([key, { value }]) => (['apiVersion', 'metadata', 'sops'].includes(key) ? [] : [[key, toPlain(value)]]))
    .sort();
}

/** Whether it is meant to be applied over another, or cannot be compared with one. */
function isLenient(object: Manifest): boolean {
  return (
    markOn(object, 'kustomize.toolkit.fluxcd.io/ssa') !== undefined ||
    markOn(object, 'argocd.argoproj.io/hook') !== undefined ||
    markOn(object, 'argocd.argoproj.io/sync-options')?.includes('ServerSideApply') === true ||
    object.written.entries.has('sops')
  );
}

export default defineRule({
  id: 'gitops/duplicate-object',
  on: targets,
  severity: 'warning',
  summary: 'No object is defined in two ways for one cluster.',
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/apps.yaml': `${kustomizationWith('blog', 'apps/blog')}---\n${kustomizationWith('shop', 'apps/shop')}`,
      'apps/blog/settings.yaml': configMapWith('blog', ['title: Blog'], 'web'),
    },
    wrong: { 'apps/shop/settings.yaml': configMapWith('blog', ['title: Shop'], 'web') },
    right: { 'apps/shop/settings.yaml': configMapWith('shop', ['title: Shop'], 'web') },
  },
  check({ tool, deliveries = [] }, report) {
    const applied = deliveries.flatMap((delivery) => delivery.objects.map((object) => ({ delivery, object })));
    for (const [first, ...others] of groupBy(applied, ({ object }) => identityOf(object)).values()) {
      for (const { delivery, object } of others) {
        const isOneBuild = delivery === first.delivery;
        const isSameText =
          object.written.file === first.object.written.file && object.written.start === first.object.written.start;
        // Flux builds a folder with Kustomize, which refuses even equal copies. Argo CD lets a later source override an earlier one.
        const isRefused = isOneBuild && tool === 'flux';
        const isHarmless = (): boolean =>
          [object, first.object].some(isLenient) || isDeepStrictEqual(contentOf(object), contentOf(first.object));
        if (!isRefused && (isSameText || isHarmless())) continue;
        const owners = [first.delivery, delivery].map(({ owner }) => quote(owner.name ?? ''));
        // Of two Applications that are alternatives, one at least is synced by hand.
        const mayBeAlternative =
          tool === 'argo' &&
          !isOneBuild &&
          [first.delivery, delivery].some(({ owner }) => !valueAt(owner.root, 'spec', 'syncPolicy', 'automated'));
        report({
          at: object,
          severity: isRefused ? 'error' : mayBeAlternative ? 'notice' : 'warning',
          message: `${object.kind} ${quote(object.name ?? '')} is defined twice${isOneBuild ? ` under ${delivery.owner.kind} ${owners[0] ?? ''}` : `, by the ${delivery.owner.kind}s ${owners.join(' and ')}`}`,
          help: isRefused
            ? 'Flux would stop with "may not add resource with an already registered id". A path without a kustomization takes every file beneath it. Rename or remove one of the two.'
            : 'The cluster can hold only one, so each would overwrite the other. Rename or remove one of the two.',
          related: [{ at: first.object, message: 'The other definition' }],
          identity: `${object.kind} ${object.name ?? ''}`,
        });
      }
    }
  },
});
