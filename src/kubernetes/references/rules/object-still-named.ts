import { defineRule } from '../../../core/rule.js';
import { defineComparison } from '../../../workspace/query.js';
import { manifestsIn } from '../../manifest.js';
import { APPLIED, deployment, objectText } from '../../object-examples.js';
import { titleOf } from '../../objects.js';
import { idOf, type Reference } from '../names.js';
import { nearMissOf } from '../near-misses.js';
import { existsAnywhere, foundIn, liesBesideGap, makersOf, scopes, type Scope } from '../scopes.js';

/** What a changed or new chart may now make in its place, or what a broken build hides, is not known to be gone. */
function mayRemain(reference: Reference, scope: Scope, earlier: Scope): boolean {
  const before = new Set(makersOf(reference, earlier).map(({ root }) => root.file.text));
  const gapsIn = ({ target }: Scope): number => target?.gaps.filter(({ kind }) => kind !== 'chart').length ?? 0;
  return (
    makersOf(reference, scope).some(({ root }) => !before.has(root.file.text)) ||
    gapsIn(scope) > gapsIn(earlier) ||
    (liesBesideGap(reference.object, scope) && !liesBesideGap(reference.object, earlier))
  );
}

const orphans = defineComparison('references to removed objects', ({ before, after }): Reference[] => {
  const earlierScopes = new Map(before.get(scopes).map((scope) => [scope.key, scope]));
  return after.get(scopes).flatMap((scope) => {
    const earlier = earlierScopes.get(scope.key);
    if (!earlier || !scope.isApplied) return [];
    return scope.references.flatMap((reference) => {
      if (reference.isOptional || foundIn(reference, scope).length > 0) return [];
      const [removed] = foundIn(reference, earlier);
      if (!removed || mayRemain(reference, scope, earlier)) return [];
      // kubernetes/wrong-reference reports it, and says what was meant.
      if (nearMissOf(reference, scope)) return [];
      const file = after.read(removed.object.root.file.path);
      if (file && manifestsIn(file).problems.length > 0) return [];
      return isAppliedElsewhere(reference, scope, after.get(scopes), earlierScopes) ? [] : reference;
    });
  });
});

/** It has moved, rather than being another cluster's all along. */
function isAppliedElsewhere(
  reference: Reference,
  scope: Scope,
  all: readonly Scope[],
  earlier: ReadonlyMap<string, Scope>,
): boolean {
  const hasIt = (each: Scope | undefined): boolean => each !== undefined && foundIn(reference, each).length > 0;
  return (
    existsAnywhere(reference, scope) &&
    all.some((each) => each.isApplied && hasIt(each) && !hasIt(earlier.get(each.key)))
  );
}

const account = (name: string): Record<string, string> => ({
  'web/account.yaml': objectText('v1', 'ServiceAccount', name),
});

export default defineRule({
  id: 'change/object-still-named',
  on: orphans,
  severity: 'warning',
  summary: 'A change does not remove or rename an object that another still names.',
  example: {
    given: { ...APPLIED, ...deployment([], ['serviceAccountName: web']) },
    before: account('web'),
    wrong: account('storefront'),
    right: account('web'),
  },
  check(reference, report) {
    report({
      at: reference,
      message: `This change removes or renames ${titleOf(reference)}, but ${titleOf(reference.object)} still names it`,
      help: 'It keeps working only until the old object is pruned or the cluster is rebuilt, and then fails with "not found". Change this name too, or keep the object.',
      identity: idOf(reference),
    });
  },
});
