import { groupBy, lastOfEach } from '../../../core/collections.js';
import { didYouMean } from '../../../core/suggest.js';
import { folderOf } from '../../../core/paths.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { itemsAt, stringAt, valueAt, type StringValue } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { filesWithRole } from '../../../repo/files.js';
import { defineQuery } from '../../../workspace/query.js';
import { declaredArgoObjects } from '../../argo/declared.js';
import { BOOTSTRAPPED, chartSource, namespaceNamed, releaseWith } from '../../flux/examples.js';
import type { Manifest } from '../../manifest.js';
import { titleOf } from '../../objects.js';
import { isStandIn } from '../../shapes/formats.js';
import { workingNamespaceOf } from '../names.js';
import { folderOfObject, hasGapFor, liesBesideGap, scopes, type Scope } from '../scopes.js';

const ALWAYS_THERE = /^(?:default|flux-system|kube-(?:system|public|node-lease|flannel))$/;

const BUILT_IN = ['default', 'flux-system', 'kube-system'];
const NOT_FOUND = 'Unless something outside the repository makes the namespace, applying this fails with "not found".';

const STORED_FIRST = ' "createNamespace" does not help, since the HelmRelease must be stored first.';
/** Operators and distributions make these. */
const OF_OPERATOR = /-system$|^(?:cattle|openshift|calico|tigera|fleet|cilium)-/;
const MAKES_ANY = /create (?:ns|namespace) +["']?[${]/;
/** For each namespace that is not defined, this many must be, to show that the owner keeps them in the files. */
const DEFINED_FOR_EACH = 4;

/** An object in a namespace that nothing defines. */
interface Stray {
  readonly object: Manifest;
  readonly at: StringValue;
  readonly meant?: string;
}

const madeByArgo = defineQuery('namespaces that Argo CD creates', (db): ReadonlySet<string> => {
  const specs = db
    .get(declaredArgoObjects)
    .map(({ root }) => valueAt(root, 'spec', 'template', 'spec') ?? valueAt(root, 'spec'))
    .filter((spec) =>
      itemsAt(spec, 'syncPolicy', 'syncOptions').some((option) => stringAt(option)?.value === 'CreateNamespace=true'),
    );
  return new Set(specs.flatMap((spec) => stringAt(spec, 'destination', 'namespace')?.value ?? []));
});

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
function misspelt(scope: Scope): Stray[] {
  const found: Stray[] = [];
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
    // Operators' namespaces share most of their letters.
    const meant = didYouMean(name, [...defined, ...BUILT_IN], OF_OPERATOR.test(name) ? 1 : 'object');
    if (meant !== undefined && !isMadeUnseen(object, scope)) found.push({ object, at, meant });
  }
  return found;
}

function releasesAwayFromFolder(scope: Scope): Stray[] {
  return scope.objects.flatMap((object) => {
    const at = object.kind === 'HelmRelease' ? stringAt(object.root, 'metadata', 'namespace') : undefined;
    if (!at?.value || !scope.isApplied || isStandIn(at.value) || isDefined(at.value, scope)) return [];
    const meant = meantFor(object, scope);
    return meant === undefined || liesBesideGap(object, scope) || isMadeUnseen(object, scope)
      ? []
      : { object, at, meant };
  });
}

/** Whether a script, a document, Terraform, Helmfile or Argo CD uses it, and so may make it. */
const isMadeElsewhere = defineQuery('something else may make a namespace', (db, name: string) => {
  const making = new RegExp(
    String.raw`(?:create (?:ns|namespace)|\s-n|--namespace|[nN]amespace *=|name *=)[ =]+["']?${name.replaceAll('.', '\\.')}(?![\w-])`,
  );
  return (
    db.get(madeByArgo).has(name) ||
    filesWithRole(db, 'script').some(({ text }) => MAKES_ANY.test(text)) ||
    filesWithRole(db, 'script', 'terraform', 'docs').some(({ text }) => text.includes(name) && making.test(text)) ||
    filesWithRole(db, 'yaml').some(({ path, text }) => path.includes('helmfile') && text.includes(`namespace: ${name}`))
  );
});

/** Under Flux, where the owner keeps nearly every namespace in the files. */
function undefinedAmongDefined(scope: Scope): Stray[] {
  const { target, objects, repository } = scope;
  if (target?.tool !== 'flux') return [];
  const used = [...groupBy(objects, ({ namespace }) => namespace)].filter(([name]) => !ALWAYS_THERE.test(name));
  const absent = used.filter(([name]) => !isDefined(name, scope) && !isStandIn(name));
  if (absent.length === 0 || repository.objects.some(({ kind, name }) => kind === 'Namespace' && !name)) return [];
  const unexplained = absent.filter(
    ([name, [first]]) =>
      !OF_OPERATOR.test(name) &&
      !repository.objects.some((other) => other.namespace !== name && workingNamespaceOf(other) === name) &&
      !hasGapFor(name, scope) &&
      !liesBesideGap(first, scope) &&
      !repository.db.get(isMadeElsewhere, name),
  );
  if (used.length - absent.length < unexplained.length * DEFINED_FOR_EACH) return [];
  return unexplained.flatMap(([, [object]]) => {
    const at = stringAt(object.root, 'metadata', 'namespace');
    return at ? { object, at } : [];
  });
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
  summary:
    "An object's namespace is defined, where its spelling, its folder or the other namespaces show that it should be.",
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
    const strays = [...undefinedAmongDefined(scope), ...misspelt(scope), ...releasesAwayFromFolder(scope)];
    const suggested = new Set(strays.flatMap(({ at, meant }) => (meant === undefined ? [] : at.value)));
    for (const { object, at, meant } of lastOfEach(strays, (stray) => stray.object)) {
      if (meant === undefined && suggested.has(at.value)) continue;
      report({
        at,
        message: `${titleOf(object)} is in the namespace ${quote(at.value)}, which is not defined${meant ? `; did you mean ${quote(meant)}?` : ''}`,
        help: `${NOT_FOUND}${object.kind === 'HelmRelease' ? STORED_FIRST : ''}`,
        identity: meant ? `${object.name ?? ''} ${at.value}` : at.value,
      });
    }
  },
});
