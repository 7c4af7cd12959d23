import { parseAddress, parseCidr } from '../core/addresses.js';
import { isUnfilled } from '../core/classify.js';
import { isKnown, mapFact, UNKNOWN, type Fact, type Known } from '../core/fact.js';
import { folderOf, nameOf } from '../core/paths.js';
import { PLAIN_INVENTORY, type Cluster, type ClusterNode, type Network, type Role, type RoleGroup } from './cluster.js';
import type { Consequences } from './consequences.js';
import type { Fragment, FragmentNetwork } from './fragment.js';

/** What the configuration says of a cluster. */
export interface Declaration {
  readonly name: string;
  readonly live: boolean;
}

export interface MalformedAddress {
  readonly written: Known<string>;
  readonly expected: 'range' | 'address';
  readonly consequences: Consequences;
}

/** A written value beats a default, and so does one that is written but cannot be seen. */
function strongest<T>(facts: readonly (Fact<T> | undefined)[]): Fact<T> {
  const given = facts.filter((fact) => fact !== undefined);
  return (
    given.find((fact) => fact.known && !fact.isDefault) ?? (given.every(isKnown) ? given[0] : undefined) ?? UNKNOWN
  );
}

function strongestList(lists: readonly (readonly Fact<string>[] | undefined)[]): readonly Fact<string>[] {
  const given = lists.filter((list) => list !== undefined).filter((list) => list.length > 0);
  const isWritten = (fact: Fact<string>): boolean => fact.known && !fact.isDefault;
  return given.find((list) => list.some(isWritten)) ?? given.find((list) => !list.every(isKnown)) ?? given[0] ?? [];
}

/** The families of the service ranges, or of the pod ranges if there are more of those. */
function stackOf(parts: readonly FragmentNetwork[]): Fact<string> {
  const services = strongestList(parts.map((part) => part.serviceRanges));
  const pods = strongestList(parts.map((part) => part.podRanges));
  const ranges = pods.length > services.length ? pods : services;
  const families = ranges.map((range) => mapFact(range, (text) => parseCidr(text)?.family));
  const cause = parts.find((part) => part.stackSwitch)?.stackSwitch ?? families.at(-1);
  if (!cause?.known || families.length === 0 || !families.every(isKnown)) return UNKNOWN;
  return { ...cause, value: [...new Set(families.map(({ value }) => `IPv${value}`))].join(' and ') };
}

function mergeNetwork(
  parts: readonly FragmentNetwork[],
  consequences: Consequences,
  malformed: MalformedAddress[],
): Network {
  function parseAll<T>(
    facts: readonly Fact<string>[],
    parse: (text: string) => T | undefined,
    expected: MalformedAddress['expected'],
  ): Known<T>[] {
    return facts.filter(isKnown).flatMap((written) => {
      const value = parse(written.value);
      if (value !== undefined) return [{ ...written, value }];
      if (!isUnfilled(written.value)) malformed.push({ written, expected, consequences });
      return [];
    });
  }

  const prefixFor = (family: 4 | 6): Fact<number> => strongest(parts.map(({ nodePrefixes }) => nodePrefixes?.[family]));
  return {
    podRanges: parseAll(strongestList(parts.map((part) => part.podRanges)), parseCidr, 'range'),
    serviceRanges: parseAll(strongestList(parts.map((part) => part.serviceRanges)), parseCidr, 'range'),
    stack: stackOf(parts),
    nodeRanges: parseAll(
      parts.flatMap((part) => part.nodeRanges ?? []),
      parseCidr,
      'range',
    ),
    nodePrefixes: { 4: prefixFor(4), 6: prefixFor(6) },
    dnsAddress: parseAll([strongest(parts.map((part) => part.dnsAddress))], parseAddress, 'address')[0] ?? UNKNOWN,
    virtualAddresses: parseAll(
      parts.flatMap((part) => part.virtualAddresses ?? []),
      parseAddress,
      'address',
    ),
    apiEndpoint: strongest(parts.map((part) => part.apiEndpoint)),
    plugin: strongest(parts.map((part) => part.plugin)),
    bundledPlugin: strongest(parts.map((part) => part.bundledPlugin)),
    kubeProxy: strongest(parts.map((part) => part.kubeProxy)),
    localApi: strongest(parts.map((part) => part.localApi)),
    strictArp: strongest(parts.map((part) => part.strictArp)),
  };
}

function mergeRole(role: Role, parts: readonly Fragment[], main: Fragment): RoleGroup {
  const described = parts.flatMap(({ roles }) => roles?.[role] ?? []);
  const { name, at } = described.find(({ complete }) => complete) ?? described[0] ?? { name: role, at: main.at };
  const members = parts.flatMap(
    ({ roles, nodes = [] }) =>
      roles?.[role]?.members ??
      nodes.filter((node) => node.roles.includes(role)).map((node) => ({ node, at: node.at })),
  );
  // A part that knows no nodes, such as the variables beside a tfvars file, does not put the others' list in doubt.
  const withNodes = parts.filter(({ nodes, machinesOnly }) => nodes?.length && !machinesOnly);
  const complete =
    described.some((group) => group.complete) && withNodes.every(({ roles }) => roles?.[role]?.complete === true);
  return { name, at, members, complete };
}

/** An inventory declared beside an installer's own file describes the same machines again. */
function mergeNodes(parts: readonly Fragment[]): readonly ClusterNode[] {
  const own = parts.filter((part) => !part.machinesOnly).flatMap((part) => part.nodes ?? []);
  const others = parts.filter((part) => part.machinesOnly).flatMap((part) => part.nodes ?? []);
  if (others.length === 0 || own.length === 0) return [...own, ...others];
  const seen = new Set(own.flatMap(({ name, address }) => (address.known ? [name, address.value] : [name])));
  return [
    ...own,
    ...others.filter(({ name, address }) => !seen.has(name) && !(address.known && seen.has(address.value))),
  ];
}

function withoutFoundRoles(part: Fragment): Fragment {
  return part.decidesRoles || part.machinesOnly ? part : { ...part, nodes: undefined, roles: undefined };
}

/** Makes one cluster of its fragments, and adds the addresses that do not parse to `malformed`. */
export function mergeFragments(
  given: readonly [Fragment, ...Fragment[]],
  declaration: Declaration | undefined,
  malformed: MalformedAddress[],
): Cluster {
  const parts: readonly Fragment[] = given.some(({ decidesRoles }) => decidesRoles)
    ? given.map(withoutFoundRoles)
    : given;
  const installers = parts.filter(({ installer, machinesOnly }) => installer !== undefined && !machinesOnly);
  const main = installers.find(({ nodes }) => nodes?.length) ?? installers[0] ?? given[0];
  const consequences = parts.reduceRight<Consequences>((merged, part) => ({ ...merged, ...part.consequences }), {});
  const treatment = { ...consequences, ...main.consequences };
  return {
    name: declaration?.name ?? main.name ?? (nameOf(folderOf(main.path)) || nameOf(main.path)),
    path: main.path,
    at: main.at,
    files: new Set(parts.flatMap((part) => [part.at.file.path, ...(part.files ?? [])])),
    installer: installers.length > 0 ? (main.installer ?? PLAIN_INVENTORY) : PLAIN_INVENTORY,
    release: main.release ?? installers.find(({ release }) => release)?.release,
    live: declaration?.live ?? false,
    kubernetesVersion: strongest(parts.map((part) => part.kubernetesVersion)),
    nodes: mergeNodes(parts),
    roles: {
      'control-plane': mergeRole('control-plane', parts, main),
      etcd: mergeRole('etcd', parts, main),
      worker: mergeRole('worker', parts, main),
    },
    externalDatastore: parts.some((part) => part.externalDatastore),
    network: mergeNetwork(
      parts.flatMap((part) => part.network ?? []),
      treatment,
      malformed,
    ),
    pools: parts.flatMap((part) => part.pools ?? []),
    settings: new Map(parts.toReversed().flatMap((part) => [...(part.settings ?? [])])),
    consequences: treatment,
    attachments: parts.flatMap((part) => part.attachments ?? []),
  };
}
