import { groupBy } from '../../../core/collections.js';
import { didYouMean } from '../../../core/suggest.js';
import { folderOf } from '../../../core/paths.js';
import { defineRule, type ExampleFiles, type Reporter } from '../../../core/rule.js';
import { stringAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { BOOTSTRAPPED, chartSource, namespaceNamed, releaseWith } from '../../flux/examples.js';
import type { Manifest } from '../../manifest.js';
import { titleOf } from '../../objects.js';
import { isStandIn } from '../../shapes/formats.js';
import { workingNamespaceOf } from '../names.js';
import { folderOfObject, liesBesideGap, scopes, type Scope } from '../scopes.js';

const ALWAYS_THERE = /^(?:default|flux-system|kube-(?:system|public|node-lease|flannel))$/;

const BUILT_IN = ['default', 'flux-system', 'kube-system'];
const NOT_FOUND = 'Unless something outside the repository makes the namespace, applying this fails with "not found".';

function isDefined(name: string, { repository }: Scope): boolean {
  return ALWAYS_THERE.test(name) || repository.given.has(`Namespace ${name}`);
}

/** A chart may make it, and a namespace that other folders use is made by some means. */
function isMadeUnseen(release: Manifest, { repository }: Scope): boolean {
  const folder = folderOfObject(release);
  return repository.objects.some((other) => {
    if (other.kind === 'Namespace') return other.name === undefined;
    if (workingNamespaceOf(other) !== release.namespace || other.namespace === undefined) return false;
    const isMaker = other.namespace !== release.namespace && valueAt(other.root, 'spec', 'install', 'createNamespace');
    return Boolean(isMaker) || folderOfObject(other) !== folder;
  });
}

/** The namespace that its folder defines, or is named after. */
function meantFor(release: Manifest, scope: Scope): string | undefined {
  const folder = folderOfObject(release);
  const folders = folder.split('/').reverse();
  if (folders.includes(release.namespace ?? '')) return undefined;
  const near = [folder, folderOf(folder)];
  const defined = scope.given.get('Namespace')?.filter(({ object }) => near.includes(folderOfObject(object))) ?? [];
  const inOwnFile = defined.filter(({ object }) => object.root.file === release.root.file);
  const [only, another] = inOwnFile.length > 0 ? inOwnFile : defined;
  return only && !another ? only.name : folders.slice(0, 2).find((name) => isDefined(name, scope));
}

/** One file alone uses the namespace, and a defined one is spelled nearly so. */
function checkSpelling(scope: Scope, report: Reporter): void {
  const defined = scope.given.get('Namespace')?.map(({ name }) => name) ?? [];
  for (const [name, [object, ...others]] of groupBy(scope.objects, ({ namespace }) => namespace)) {
    const at = stringAt(object.root, 'metadata', 'namespace');
    if (
      !at ||
      isDefined(name, scope) ||
      isStandIn(name) ||
      others.some((other) => other.root.file !== object.root.file)
    )
      continue;
    const meant = didYouMean(name, [...defined, ...BUILT_IN], 'object');
    const isReportedAbove = object.kind === 'HelmRelease' && meantFor(object, scope) !== undefined;
    if (meant === undefined || isReportedAbove || isMadeUnseen(object, scope)) continue;
    report({
      at,
      message: `${titleOf(object)} is in the namespace ${quote(name)}, which is not defined; did you mean ${quote(meant)}?`,
      help: NOT_FOUND,
      identity: `${object.name ?? ''} ${name}`,
    });
  }
}

const releaseIn = (namespace: string): ExampleFiles => ({
  'clusters/prod/shop/release.yaml': releaseWith(
    'web',
    'chartRef: { kind: OCIRepository, name: web, namespace: flux-system }',
  ).replace('flux-system', namespace),
});

export default defineRule({
  id: 'kubernetes/undefined-namespace',
  on: scopes,
  severity: 'warning',
  summary: 'An object is not in a namespace that nothing defines, where its spelling or its folder points to another.',
  example: {
    given: {
      ...BOOTSTRAPPED,
      'clusters/prod/source.yaml': chartSource('web'),
      'clusters/prod/shop/namespace.yaml': namespaceNamed('shop'),
    },
    wrong: releaseIn('store'),
    right: releaseIn('shop'),
  },
  check(scope, report) {
    checkSpelling(scope, report);
    for (const release of scope.objects) {
      const at = release.kind === 'HelmRelease' ? stringAt(release.root, 'metadata', 'namespace') : undefined;
      if (!at?.value || !scope.isApplied || isStandIn(at.value) || isDefined(at.value, scope)) continue;
      const meant = meantFor(release, scope);
      if (meant === undefined || liesBesideGap(release, scope) || isMadeUnseen(release, scope)) continue;
      report({
        at,
        message: `${titleOf(release)} is in the namespace ${quote(at.value)}, which is not defined; did you mean ${quote(meant)}?`,
        help: `${NOT_FOUND} "createNamespace" does not help, since the HelmRelease must be stored first.`,
        identity: `${release.name ?? ''} ${at.value}`,
      });
    }
  },
});
