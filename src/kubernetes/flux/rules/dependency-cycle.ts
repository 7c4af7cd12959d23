import { compareText } from '../../../core/collections.js';
import { LIMITS } from '../../../core/limits.js';
import { defineRule } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import type { Manifest } from '../../manifest.js';
import { dependenciesOf } from '../dependencies.js';
import { BOOTSTRAPPED, kustomizationWith, namespaceNamed } from '../examples.js';
import { resolve, type Reference } from '../references.js';
import { fluxClusters } from '../subjects.js';
import type { FluxTarget } from '../tree.js';

/** Each as the references that form it. */
function cyclesIn(target: FluxTarget): Reference[][] {
  const cycles: Reference[][] = [];
  const visited = new Set<Manifest>();
  const trail: Reference[] = [];
  function visit(object: Manifest): void {
    const start = trail.findIndex(({ from }) => from === object);
    if (start >= 0) cycles.push(trail.slice(start));
    if (visited.has(object) || trail.length >= LIMITS.deliveries) return;
    visited.add(object);
    for (const reference of dependenciesOf(object)) {
      const next = resolve(target, reference);
      // With a namespace that cannot be seen, a namesake may be meant.
      if (!next || next.namespace !== reference.namespace) continue;
      trail.push(reference);
      visit(next);
      trail.pop();
    }
  }
  target.objects.forEach(visit);
  return cycles;
}

export default defineRule({
  id: 'flux/dependency-cycle',
  on: fluxClusters,
  severity: 'error',
  summary: 'No Kustomization or HelmRelease depends on itself, directly or through others.',
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop', 'dependsOn:', '  - name: storage'),
      'apps/storage/namespace.yaml': namespaceNamed('storage'),
      'apps/shop/namespace.yaml': namespaceNamed('shop'),
    },
    wrong: {
      'clusters/prod/storage.yaml': kustomizationWith('storage', 'apps/storage', 'dependsOn:', '  - name: shop'),
    },
    right: { 'clusters/prod/storage.yaml': kustomizationWith('storage', 'apps/storage') },
  },
  check({ target }, report) {
    for (const cycle of cyclesIn(target)) {
      const last = cycle.at(-1);
      if (!last) continue;
      const others = cycle.slice(0, -1);
      const through = others.length > 0 ? `, through ${listOf(others.map(({ from }) => quote(from.name ?? '')))}` : '';
      report({
        at: last.name,
        message: `${last.kind} ${quote(last.from.name ?? '')} depends on itself${through}`,
        help: 'Each would wait for ever with "dependency is not ready". Remove one of these dependencies.',
        related: others.map(({ name }) => ({ at: name, message: 'A part of the cycle' })),
        identity: cycle
          .map(({ name }) => name.value)
          .sort(compareText)
          .join(' '),
      });
    }
  },
});
