import { formatCidr, parseCidr } from '../../../core/addresses.js';
import { groupBy } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { isKnown, mapFact, UNKNOWN, type Fact, type Known } from '../../../core/fact.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { subjectsOf } from '../models.js';
import { isSet, partsOf, settingOf, type NodeConfig } from '../node.js';
import type { Product } from '../product.js';
import { faultIn, releasesWith } from '../releases.js';
import { DEFAULT_RANGES, defaultDnsOf } from '../settings.js';
import { firstServer, joining, nodeFile } from './examples.js';

const CRITICAL = {
  ...DEFAULT_RANGES,
  'cluster-domain': 'cluster.local',
  'egress-selector-mode': 'agent',
  'disable-cloud-controller': 'false',
  'embedded-registry': 'false',
  'secrets-encryption-provider': 'aescbc',
  'supervisor-metrics': 'false',
};
const SERVICELB = 'servicelb in disable';

function comparable(text: string): string {
  return text
    .split(',')
    .map((part) => {
      const range = parseCidr(part);
      return range ? formatCidr(range) : part;
    })
    .join();
}

function disablesServiceLb(node: NodeConfig): Fact<string> {
  const disabled = settingOf(node, 'disable', '');
  return node.product.packaged.includes('servicelb')
    ? mapFact(disabled, (items) => String(items.split(',').includes('servicelb')))
    : UNKNOWN;
}

function criticalOf(node: NodeConfig): Map<string, Fact<string>> {
  const defaults = { ...CRITICAL, ...(node.productCertain && node.product.critical) };
  const settings = new Map(
    Object.entries(defaults).map(([name, fallback]) => [name, mapFact(settingOf(node, name, fallback), comparable)]),
  );
  return settings
    .set(
      'cluster-dns',
      partsOf(node, 'cluster-dns').every(isKnown) ? settingOf(node, 'cluster-dns', defaultDnsOf(node)) : UNKNOWN,
    )
    .set(SERVICELB, disablesServiceLb(node));
}

function describe({ value, isDefault }: Known<string>): string {
  return `${quote(value)}${isDefault ? ' by default' : ''}`;
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/servers-disagree`,
    on: subjectsOf(product).groups,
    severity: 'error',
    summary: `The servers of a ${product.title} cluster agree on the options that all must share.`,
    example: {
      given: firstServer(product, 'cluster-cidr: 10.52.0.0/16'),
      wrong: nodeFile(product, 'server-2', `${joining(product, '10.0.0.11')}\ncluster-cidr: 10.53.0.0/16`),
      right: nodeFile(product, 'server-2', `${joining(product, '10.0.0.11')}\ncluster-cidr: 10.52.0.0/16`),
    },
    check({ nodes, certain, externalDatastore }, report) {
      const servers = nodes
        .filter(({ role }) => role === 'server')
        .map((node) => ({ node, settings: criticalOf(node) }));
      // Only a server that joins embedded etcd compares its options.
      const isCompared = !servers.some(({ node }) => isSet(node, 'datastore-endpoint')) && !externalDatastore;
      for (const name of servers[0]?.settings.keys() ?? []) {
        // A default DNS address only follows the service range.
        if (name === 'cluster-dns' && !servers.some(({ node }) => isSet(node, name))) continue;
        const given = servers.flatMap(({ node, settings }) =>
          [settings.get(name)].filter(isKnown).map((fact) => ({ node, fact })),
        );
        const [[usual] = []] = [...groupBy(given, ({ fact }) => fact.value).values()].sort(
          (left, right) => right.length - left.length,
        );
        for (const { node, fact } of given) {
          if (!usual || fact.value === usual.fact.value) continue;
          // RKE2's manual lists more options than its code compares.
          const isSure =
            isCompared && certain && node.roleCertain && usual.node.roleCertain && name !== 'disable-kube-proxy';
          const fault: Diagnostic = {
            at: fact,
            severity: isSure ? 'error' : 'warning',
            message: `Servers disagree on ${name}: it is ${describe(fact)} on ${quote(node.name)}, and ${describe(usual.fact)} on ${quote(usual.node.name)}`,
            help: `${isCompared ? 'A joining server exits with "critical configuration value mismatch between servers"' : 'With an external datastore nothing compares them, so the cluster acts differently from one server to the next'}. Give every server the same value; one that is left out counts as its default.`,
            related: [{ at: usual.fact, message: 'the other server' }],
            identity: name,
          };
          faultIn(node.release, fault, releasesWith(name)).forEach(report);
        }
      }
    },
  });
