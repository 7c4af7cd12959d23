import { lazy, memoizeByText } from '../../../core/collections.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type ExampleFiles, type Reporter } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import type { Manifest } from '../../manifest.js';
import { APPLIED, objectText } from '../../object-examples.js';
import { shapedObjects } from '../faults.js';
import { isStandIn } from '../formats.js';
import { apiGroupOf, operatorKinds, removalOf, tableFor, typeOf } from '../tables.js';

const FLUX_GROUPS = ['helm', 'image', 'kustomize', 'notification', 'source'].map((name) => `${name}.toolkit.fluxcd.io`);
const groupsOfTables = lazy(() => [
  ...new Set([...operatorKinds().kinds.keys()].map((type) => type.replace(/\/.*/, ''))),
  ...FLUX_GROUPS,
  'argoproj.io',
  'networking.k8s.io',
  'rbac.authorization.k8s.io',
]);
/** Kubernetes' own projects keep their experimental kinds under x-k8s.io. */
const meantGroup = memoizeByText((group) =>
  group.endsWith('.x-k8s.io') ? undefined : didYouMean(group, groupsOfTables(), 1),
);
const meantType = memoizeByText((type) => didYouMean(type, operatorKinds().kinds.keys(), 1));

/** Anyone may own a group, and operators have kinds that we lack, so only a single typo counts. */
function checkCustomKind(object: Manifest, report: Reporter): void {
  const { apiVersion, kind, root } = object;
  const group = meantGroup(apiGroupOf(object));
  const [sameVersion, otherKind] = meantType(typeOf(object))?.split(' ') ?? [];
  const [field, written, meant] = group
    ? ['apiVersion', apiGroupOf(object), group]
    : ['kind', kind, sameVersion === apiVersion ? otherKind : undefined];
  const at = stringAt(root, field);
  if (!at || meant === undefined) return;
  report({
    at,
    severity: 'warning',
    message: `${quote(written)} looks like a typo of ${quote(meant)}`,
    help: 'Unless the cluster has such a custom resource, it is refused with "no matches for kind".',
    fix: replaceWithin(at, written, meant, 'unsafe'),
    identity: `${apiVersion} ${kind}`,
  });
}

const account = (kind: string): ExampleFiles => ({ 'web/account.yaml': objectText('v1', kind, 'web') });

export default defineRule({
  id: 'kubernetes/unknown-kind',
  on: shapedObjects,
  severity: 'error',
  summary: 'A well-known kind is spelled correctly, and has an apiVersion that serves it.',
  example: { given: APPLIED, wrong: account('Serviceaccount'), right: account('ServiceAccount') },
  check({ object, source, set }, report) {
    const table = tableFor(object);
    const { apiVersion, kind, root } = object;
    if (source !== undefined || removalOf(object) || isStandIn(apiVersion)) return;
    if (!table || meantGroup(apiGroupOf(object))) {
      checkCustomKind(object, report);
      return;
    }
    if (!set.isApplied) return;
    const known = [...table.kinds.keys()].map((type) => {
      const [version = '', name = ''] = type.split(' ');
      return { apiVersion: version, kind: name };
    });
    const siblings = known.filter((each) => each.apiVersion === apiVersion).map((each) => each.kind);
    const homes = known.filter((each) => each.kind === kind && !removalOf(each));
    const meantKind = homes.length === 0 ? didYouMean(kind, siblings) : undefined;
    // A version that we lack may be older or newer than our data, and a group with a domain may be anyone's.
    const isAstray = siblings.length > 0 || (!apiGroupOf(object).includes('.') && !/alpha|beta/.test(apiVersion));
    const home = isAstray && table.product === 'Kubernetes' ? homes.at(-1)?.apiVersion : undefined;
    const [field, written, meant] = meantKind ? ['kind', kind, meantKind] : ['apiVersion', apiVersion, home];
    const at = stringAt(root, field);
    if (!at || meant === undefined) return;
    report({
      at,
      message: `${quote(apiVersion)} has no kind ${quote(kind)}`,
      help: `It is refused with "no matches for kind". Did you mean "${field}: ${meant}"?`,
      fix: replaceWithin(at, written, meant, 'unsafe'),
      identity: `${apiVersion} ${kind}`,
    });
  },
});
