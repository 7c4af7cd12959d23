import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import type { Span } from '../../../core/source-file.js';
import { itemsAt, stringAt } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { BOOTSTRAPPED, kustomizationWith, namespaceNamed } from '../../flux/examples.js';
import type { Manifest } from '../../manifest.js';
import type { Delivery, Target } from '../../target.js';
import { targetChanges } from '../changes.js';
import { identityOf, isKind, isOn, markOn } from '../objects.js';

function isProtected(object: Manifest): boolean {
  return (
    ['prune', 'reconcile'].some((key) => markOn(object, `kustomize.toolkit.fluxcd.io/${key}`) === 'disabled') ||
    /(?:Prune|Delete)=(?:false|confirm)/.test(markOn(object, 'argocd.argoproj.io/sync-options') ?? '')
  );
}

/** Whether deleting a Kustomization or an Application deletes what it applied. */
function cascades({ owner, prunes, set }: Delivery): boolean {
  if (set) return !isOn(set, 'spec', 'syncPolicy', 'preserveResourcesOnDeletion');
  if (owner.kind === 'Application')
    return itemsAt(owner.root, 'metadata', 'finalizers').some((item) =>
      stringAt(item)?.value.startsWith('resources-finalizer'),
    );
  const policy = stringAt(owner.root, 'spec', 'deletionPolicy')?.value ?? 'MirrorPrune';
  return policy === 'MirrorPrune' ? prunes !== undefined : policy !== 'Orphan';
}

/** The setting, after the change, that deletes what a delivery no longer holds. */
function prunerOf(old: Delivery | undefined, after: Target): Span | undefined {
  if (!old) return undefined;
  const current = after.deliveries?.find(({ owner }) => identityOf(owner) === identityOf(old.owner));
  // Objects that move into a chart or a remote base may well stay.
  if (current) return current.gaps.length > old.gaps.length ? undefined : current.prunes;
  if (!cascades(old) || isProtected(old.owner)) return undefined;
  const { set } = old;
  return (
    (set && after.objects.find((object) => identityOf(object) === identityOf(set))?.at) ?? prunerOf(old.parent, after)
  );
}

const KEPT = { 'apps/blog.yaml': namespaceNamed('blog') };

export default defineRule({
  id: 'gitops/pruned-data',
  on: targetChanges,
  severity: 'warning',
  summary: 'A change does not make Flux or Argo CD delete a namespace or a volume claim.',
  example: {
    given: { ...BOOTSTRAPPED, ...KEPT, 'clusters/prod/apps.yaml': kustomizationWith('apps', 'apps') },
    before: { 'apps/shop.yaml': namespaceNamed('shop') },
    wrong: { 'apps/shop.yaml': namespaceNamed('store') },
    right: { 'apps/shop.yaml': `${namespaceNamed('shop')}---\n${namespaceNamed('store')}` },
  },
  check(change, report) {
    if (!change.isComparable) return;
    const successors = new Map(change.renamed.map(({ before, after }) => [before, after]));
    const lost = [...change.removed, ...successors.keys()].flatMap((object) => {
      if (!isKind(object, '', 'Namespace', 'PersistentVolumeClaim') || isProtected(object)) return [];
      const pruner = prunerOf(
        change.before.deliveries?.find(({ objects }) => objects.includes(object)),
        change.after,
      );
      return pruner ? [{ object, pruner, at: successors.get(object)?.at ?? pruner }] : [];
    });
    const isFlux = change.after.tool === 'flux';
    const guard = isFlux
      ? 'kustomize.toolkit.fluxcd.io/prune: disabled'
      : 'argocd.argoproj.io/sync-options: Prune=false,Delete=false';
    for (const [at, group] of groupBy(lost, (each) => each.at)) {
      const titles = group.map(({ object }) => `${object.kind} ${quote(object.name ?? '')}`);
      report({
        at,
        message: `${isFlux ? 'Flux' : 'Argo CD'} would delete ${listOf(titles)} from the cluster`,
        help: `A namespace takes all that is in it along, and a claim may take its volume's data. To keep it, restore it; or first merge the annotation "${guard}" on it, in a change of its own.`,
        related:
          at === group[0].pruner ? [] : [{ at: group[0].pruner, message: 'What is no longer in the files is pruned' }],
        identity: titles.join(' '),
      });
    }
  },
});
