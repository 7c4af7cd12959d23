import { groupBy, memoize } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import { stringAt } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { filesWithRole } from '../../../repo/files.js';
import { defineQuery } from '../../../workspace/query.js';
import { appTemplates } from '../../helm/app-template.js';
import type { Manifest } from '../../manifest.js';
import { APPLIED, objectText, service } from '../../object-examples.js';
import { titleOf } from '../../objects.js';
import { addressesIn, type Address } from '../addresses.js';
import { mayShareNamespace, workingNamespaceOf } from '../names.js';
import { definitionsOf, existsAnywhere, hasGapFor, makersOf, scopes, type Scope } from '../scopes.js';
import { portsFor } from '../services.js';
import { mayBeDefinedUnseen } from '../unseen.js';

type Fault = Pick<Diagnostic, 'message' | 'help' | 'related'>;

/** Services, and releases, whose Service mostly has their name. */
const serversIn = memoize((objects: readonly Manifest[]) =>
  groupBy(objects, (object) => (object.kind === 'Service' || object.kind === 'HelmRelease' ? object.name : undefined)),
);

const mentions = ({ root }: Manifest, name: string): boolean =>
  new RegExp(String.raw`(?<![\w/-])${name}:(?!//)|: (?:&\S+ )?["']?${name}(?![\w.:-])`).test(root.file.text);

function isUndefined(address: Address, scope: Scope): boolean {
  return (
    textOf(address.at).includes('.svc') && !existsAnywhere(address, scope) && makersOf(address, scope).length === 0
  );
}

/** A chart of the same name may add its own ports to a Service that is also written out. */
function isAlsoOfChart(address: Address, scope: Scope): boolean {
  return definitionsOf(address, scope).length > 0 && makersOf(address, scope).some(({ name }) => name === address.name);
}

/** Every word for a namespace in the files: a chart may be told to use one in any way. */
const isNamespaceUsed = defineQuery('a namespace is used', (db, name: string) => {
  const use = new RegExp(String.raw`(?:[nN]ame(?:space\w*)?:|-n|namespace)[ =]+(?:&\S+ )?["']?${name}(?![\w.-])`);
  return filesWithRole(db, 'automation').some(
    ({ path, text }) => path.includes(`/${name}/`) || (text.includes(name) && use.test(text)),
  );
});

function namespaceFault(address: Address, { target, repository }: Scope): Fault | undefined {
  const { namespace = '' } = address;
  if (
    target?.tool !== 'flux' ||
    // Another repository may hold the whole namespace.
    target.deliveries?.some(
      ({ entries, gaps }) => entries.length === 0 && gaps.some(({ kind }) => kind === 'remote'),
    ) ||
    /^(?:default|kube-.*)$/.test(namespace) ||
    repository.db.get(isNamespaceUsed, namespace)
  )
    return undefined;
  return {
    message: `This address is in the namespace ${quote(namespace)}, which nothing else uses`,
    help: 'Unless the Service is installed from elsewhere, the name does not resolve. Correct the namespace.',
  };
}

function formFault({ name, namespace = '' }: Address, { objects }: Scope): Fault | undefined {
  if (!objects.some((object) => workingNamespaceOf(object) === namespace)) return undefined;
  return {
    message: 'This address lacks "svc" after its namespace',
    help: `The cluster's DNS has no such name. Write ${quote(`${name}.${namespace}.svc.cluster.local`)}.`,
  };
}

/** app-template names each Service after its release, unless the values give the name. */
function absenceFault(address: Address, scope: Scope): Fault | undefined {
  const { name, namespace = '' } = address;
  const { target, makers, repository } = scope;
  if (target?.tool !== 'flux' || hasGapFor(namespace, scope) || !isUndefined(address, scope)) return undefined;
  const known = new Set(repository.db.get(appTemplates).map(({ at }) => at));
  const inNamespace = makers.filter((maker) => mayShareNamespace({ namespace: workingNamespaceOf(maker) }, address));
  const areKnown =
    inNamespace.length > 0 && inNamespace.every((maker) => known.has(maker.at) && !mentions(maker, name));
  if (!areKnown || mayBeDefinedUnseen(address, scope)) return undefined;
  return {
    message: `Nothing defines ${titleOf(address)} in the namespace ${quote(namespace)}`,
    help: 'Unless something outside the repository makes it, the name does not resolve. The releases there name their Services after themselves.',
  };
}

function portFault(address: Address, scope: Scope): Fault | undefined {
  const { port } = address;
  const found = port === undefined ? undefined : portsFor(address, scope);
  // A headless Service leads straight to its pods.
  const isHeadless = definitionsOf(address, scope).some(
    ({ object }) => stringAt(object.root, 'spec', 'clusterIP')?.value === 'None',
  );
  if (!found || isHeadless || isAlsoOfChart(address, scope) || found.ports.includes(port ?? '')) return undefined;
  const numbers = found.ports.filter((each) => /^\d+$/.test(each));
  return {
    message: `${titleOf(address)} has no port ${port ?? ''}`,
    help: `Connections to this address time out. Use the Service's own port, not its targetPort: ${listOf(numbers, 'or')}.`,
    related: [{ at: found.at, message: 'Its ports are set here' }],
  };
}

function nameFault(address: Address, scope: Scope): Fault | undefined {
  const { name, namespace = '' } = address;
  if (!isUndefined(address, scope)) return undefined;
  const servers = serversIn(scope.objects);
  const namesakes = servers.get(name) ?? servers.get(didYouMean(name, servers.keys(), 1) ?? '') ?? [];
  const [meant] = namesakes;
  const home = meant && workingNamespaceOf(meant);
  const isOfSeries = meant?.name !== name && meant?.name?.replace(/\d/g, '') === name.replace(/\d/g, '');
  if (!meant || home === undefined || isOfSeries || namesakes.some((each) => workingNamespaceOf(each) !== home))
    return undefined;
  // A program's own names, such as those that it answers to, do no harm when they are out of date.
  if (meant === address.object) return undefined;
  // A chart there may make a Service of any name.
  const hasChart = scope.makers.some((maker) =>
    maker.kind !== 'Application'
      ? workingNamespaceOf(maker) === namespace && mentions(maker, name)
      : stringAt(maker.root, 'spec', 'destination', 'namespace')?.value === namespace,
  );
  if (hasChart) return undefined;
  return {
    message: `Nothing defines ${titleOf(address)} in the namespace ${quote(namespace)}`,
    help: `Unless something outside the repository makes it, the name does not resolve. Did you mean ${quote(`${meant.name ?? ''}.${home}`)}?`,
    related: [{ at: meant, message: `${titleOf(meant)} is defined here` }],
  };
}

const calling = (address: string): ExampleFiles => ({
  'web/settings.yaml': objectText('v1', 'ConfigMap', 'blog', `data:\n  shop: http://${address}\n`),
});

export default defineRule({
  id: 'kubernetes/service-address',
  on: scopes,
  severity: 'warning',
  summary: 'An address inside the cluster has the name, the namespace and a port of its Service.',
  example: {
    given: { ...APPLIED, ...service('web', '8080') },
    wrong: calling('web.shop.svc.cluster.local:8080'),
    right: calling('web.shop.svc.cluster.local:80'),
  },
  check(scope, report) {
    for (const address of scope.isApplied ? scope.objects.flatMap(addressesIn) : []) {
      const fault = address.lacksSvc
        ? formFault(address, scope)
        : (portFault(address, scope) ??
          nameFault(address, scope) ??
          namespaceFault(address, scope) ??
          absenceFault(address, scope));
      if (fault)
        report({
          ...fault,
          at: address.at,
          identity: `${address.name} ${address.namespace ?? ''} ${address.port ?? ''}`,
        });
    }
  },
});
