import { formatAddress, parseCidr } from '../../core/addresses.js';
import type { Setting } from '../../cluster/cluster.js';
import { mapFact, type Fact } from '../../core/fact.js';
import { isSet, partsOf, settingOf, type NodeConfig } from './node.js';

export const DEFAULT_RANGES = { 'cluster-cidr': '10.42.0.0/16', 'service-cidr': '10.43.0.0/16' } as const;

export function rangesOf(server: NodeConfig, name: keyof typeof DEFAULT_RANGES): Fact<string>[] {
  return isSet(server, name) ? partsOf(server, name) : [settingOf(server, name, DEFAULT_RANGES[name])];
}

/** The tenth address of each service range. */
export function defaultDnsOf(server: NodeConfig): string | undefined {
  const ranges = rangesOf(server, 'service-cidr').map((range) => (range.known ? parseCidr(range.value) : undefined));
  return ranges.every((range) => range !== undefined)
    ? ranges.map(({ family, first }) => formatAddress(family, first + 10n)).join()
    : undefined;
}

/** An endpoint holds a password, so only its presence is a setting. */
function datastoreOf(server: NodeConfig): Fact<string> {
  return mapFact(settingOf(server, 'datastore-endpoint', ''), (endpoint) => (endpoint === '' ? 'unset' : 'set'));
}

/** A DNS address that only follows the service range is no change of its own. */
function dnsOf(server: NodeConfig): Fact<string> {
  const usual = 'the tenth service address';
  const follows = defaultDnsOf(server);
  return mapFact(settingOf(server, 'cluster-dns', usual), (address) => (address === follows ? usual : address));
}

/** What the plan shows of a cluster, and what of it is fixed once the cluster runs. */
export function settingsOf(server: NodeConfig): Map<string, Setting> {
  const { name, plugin } = server.product;
  const shown = (option: string, fallback = ''): [string, Setting] => [
    option,
    { value: settingOf(server, option, fallback) },
  ];
  const fixed = (option: string, value: Fact<string>, fixedBecause: string): [string, Setting] => [
    option,
    { value, fixedBecause },
  ];
  const dataDir = settingOf(server, 'data-dir', server.productCertain ? `/var/lib/rancher/${name}` : undefined);
  return new Map([
    fixed(
      'cluster-domain',
      settingOf(server, 'cluster-domain', 'cluster.local'),
      'Certificates and the DNS settings of every pod keep the old domain.',
    ),
    fixed('cluster-dns', dnsOf(server), 'The DNS Service keeps its old address, while new pods are told the new one.'),
    fixed(
      'data-dir',
      mapFact(dataDir, (path) => path.replace(/\/$/, '')),
      'Unless its state is moved there first, the server starts as a new, empty cluster.',
    ),
    fixed(
      'datastore-endpoint',
      datastoreOf(server),
      'State is not carried between an external datastore and the built-in one, so the cluster would start empty or keep the old store.',
    ),
    shown('disable'),
    shown('tls-san'),
    ...(plugin[0] === 'cni' ? [] : [shown(...plugin)]),
  ]);
}
