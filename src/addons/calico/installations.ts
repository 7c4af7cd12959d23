import { fragmentOfRelease, ownPlugins, type LastingSetting } from '../../cluster/add-ons.js';
import { attach, defineAttachment, type Attachment } from '../../cluster/attachment.js';
import type { Fragment } from '../../cluster/fragment.js';
import { groupBy } from '../../core/collections.js';
import { isKnown, type Fact } from '../../core/fact.js';
import { factAt } from '../../core/settings.js';
import type { Span } from '../../core/source-file.js';
import { itemsAt, stringAt, valueAt, type Value } from '../../core/value.js';
import { isKind } from '../../kubernetes/gitops/objects.js';
import { helmReleases } from '../../kubernetes/helm/index.js';
import { isSwitchedOff } from '../../kubernetes/helm/settings.js';
import { objectSets } from '../../kubernetes/object-sets.js';
import { defineQuery } from '../../workspace/query.js';

/** What Calico's operator is asked for, by an `Installation` or by its chart's values. */
interface Installation {
  readonly at: Span;
  readonly pools: readonly Fact<string>[];
  /** It is applied as we see it. A file that nothing builds is often a sample that a script edits first. */
  readonly isBuilt: boolean;
}

export const calicoInstallations = defineAttachment<Installation>('installations of Calico');

const poolsIn = (spec: Value | undefined): Fact<string>[] =>
  itemsAt(spec, 'calicoNetwork', 'ipPools').map((pool) => factAt(pool, 'cidr'));

function attachmentsOf(spec: Value | undefined, at: Span, isBuilt: boolean, isFromPlay = false): Attachment[] {
  const type = valueAt(spec, 'cni', 'type');
  // With another type, Calico only enforces policies.
  if (type && stringAt(type)?.value !== 'Calico') return [];
  const plugins = isBuilt ? [attach(ownPlugins, { name: 'Calico', at, isFromPlay })] : [];
  return [attach(calicoInstallations, { at, pools: poolsIn(spec), isBuilt }), ...plugins];
}

export const calicoFragments = defineQuery('fragments of Calico', (db): Fragment[] => {
  const releases = db
    .get(helmReleases)
    .filter(
      ({ chart, isComplete, values }) =>
        chart === 'tigera-operator' && isComplete && !isSwitchedOff(valueAt(values, 'installation')),
    );
  const objects = db
    .get(objectSets)
    .flatMap(({ objects: all, target }) =>
      all
        .filter((object) => isKind(object, 'operator.tigera.io', 'Installation'))
        .map((object) => ({ object, target })),
    );
  return [
    ...releases.map((release) =>
      fragmentOfRelease(
        release,
        releases,
        attachmentsOf(valueAt(release.values, 'installation'), release.at, true, release.form === 'ansible'),
      ),
    ),
    ...[...groupBy(objects, ({ object }) => object.written.file.path)].flatMap(([path, uses]) =>
      uses.map(({ object: { root, at }, target }) => ({
        path: uses.length > 1 && target ? target.path : path,
        at,
        attachments: attachmentsOf(valueAt(root, 'spec'), at, target !== undefined),
      })),
    ),
  ];
});

export function lastingPools(path: string, { at, pools }: Installation): LastingSetting[] {
  if (pools.length === 0 || !pools.every(isKnown)) return [];
  const symptom =
    'Running pods keep their addresses from the old pool. Add the new pool beside it, move the pods, and only then remove the old one.';
  return [{ key: `calico ${path}`, name: "Calico's pod pool", at, values: pools, symptom }];
}
