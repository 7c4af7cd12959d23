import { detailsOf, type Definition, type Group, type Inventory } from '../../ansible/index.js';
import type { Cluster } from '../../cluster/cluster.js';
import type { Environment } from '../../cluster/fleet/environments.js';
import { withoutStage } from '../../cluster/fleet/stage.js';
import { groupBy } from '../../core/collections.js';
import { isKnown, type Fact } from '../../core/fact.js';
import { isSecretName } from '../../core/secrets.js';
import { entriesAt, fromPlain, type Value } from '../../core/value.js';
import { defineQuery } from '../../workspace/query.js';
import { loadedFilesOf } from './loaded-files.js';

/** What one environment sets. */
export interface Profile {
  readonly name: string;
  /** The values that win for some of its hosts, and the groups that set them. */
  readonly settings: ReadonlyMap<string, { readonly values: readonly Value[]; readonly groups: readonly string[] }>;
  /** For a name that it does not set, and that `groups` set elsewhere: its default, null for nothing, `ENCRYPTED` if a file that cannot be read may set it, or undefined to leave it out. */
  fallback(name: string, groups: readonly string[]): Value | typeof ENCRYPTED | null | undefined;
}

export const ENCRYPTED = 'encrypted';

const isForHost = ({ layer }: Definition): boolean => layer === 'inline-host' || layer === 'host-vars';

/** That a secret is encrypted in one environment and not in another is no drift. */
const mayBeEncrypted = (name: string): boolean => name.startsWith('vault_') || isSecretName(name);

function settingsFrom(definitions: Iterable<Definition>): Profile['settings'] {
  return new Map(
    [...groupBy(new Set(definitions), ({ name }) => name)].map(([name, same]) => [
      name,
      { values: same.map(({ value }) => value), groups: same.map(({ owner = 'all' }) => withoutStage(owner)) },
    ]),
  );
}

function inventoryProfile(name: string, inventory: Inventory, loaded: readonly (Value | undefined)[]): Profile {
  const ofPlays = groupBy(
    loaded.flatMap((document) => [...entriesAt(document)]),
    ([variable]) => variable,
  );
  const details = detailsOf(inventory);
  const hosts = [...inventory.hosts.values()];
  const typical = [...groupBy(hosts, (host) => inventory.groupsOf(host)).values()].map(([first]) => first);
  const winners = typical.flatMap((host) =>
    [...inventory.variables(host).keys()].flatMap(
      (variable) =>
        inventory.definitions(host, variable).find((each) => !isForHost(each) && each.layer !== 'default') ?? [],
    ),
  );
  const perHost = new Set(hosts.flatMap((host) => details.ownDefinitions(host).map((each) => each.name)));
  const filled = new Set([
    '',
    'all',
    ...typical.flatMap((host) => inventory.groupsOf(host).map((each) => withoutStage(each.name))),
  ]);
  const isHiding =
    typical.some((host) => inventory.hasHiddenVariables(host)) ||
    loaded.some((document) => document?.kind !== 'map' && document?.kind !== 'null');
  return {
    name,
    settings: new Map([
      ...settingsFrom(winners),
      ...[...ofPlays].map(
        ([variable, same]) => [variable, { values: same.map(([, { value }]) => value), groups: ['all'] }] as const,
      ),
    ]),
    fallback(variable, groups) {
      // An environment without a database has no use for the database's variables.
      if (perHost.has(variable) || !groups.some((group) => filled.has(group))) return undefined;
      if (isHiding && mayBeEncrypted(variable)) return undefined;
      return details.ingredients.defaults?.(variable) ?? (isHiding ? ENCRYPTED : null);
    },
  };
}

/** By name. An unknown one is left out. */
function clusterSettings(cluster: Cluster, hasVariables: boolean): Map<string, Value> {
  const { installer, release, kubernetesVersion, network, settings, at } = cluster;
  const ranges = [...network.podRanges, ...network.serviceRanges].map((range) => ({
    ...range,
    value: range.value.text,
  }));
  // Where variables give these settings, they are compared as variables.
  const facts: Fact<string>[] = hasVariables
    ? [kubernetesVersion]
    : [kubernetesVersion, network.plugin, ...ranges, ...[...settings].map(([name, { value }]) => ({ ...value, name }))];
  const byName = [...groupBy(facts.filter(isKnown), ({ name }) => name)];
  return new Map([
    ...(release ? [[installer, fromPlain(release.version, release.at ?? at)] as const] : []),
    ...byName.map(([name, same]) => [name, fromPlain(same.map(({ value }) => value).join(', '), same[0].at)] as const),
  ]);
}

export const profileOf = defineQuery(
  'profile of an environment',
  (db, { name, cluster, inventory, stage }: Environment): Profile => {
    const variables = inventory && inventoryProfile(name, inventory, loadedFilesOf(db, inventory, stage));
    const own = clusterSettings(cluster, inventory !== undefined);
    return {
      name,
      settings: new Map([
        ...[...own].map(([setting, value]) => [setting, { values: [value], groups: [] }] as const),
        ...(variables?.settings ?? []),
      ]),
      fallback: (variable, groups) => variables?.fallback(variable, groups),
    };
  },
);

/** Where one inventory holds every environment, as the groups `web_staging` and `web_production`. */
export function groupProfile(inventory: Inventory, group: Group): Profile {
  const hosts = inventory.hostsOf(group.name);
  const winners = hosts.slice(0, 1).flatMap((host) => [...inventory.variables(host).values()]);
  const perHost = new Set(hosts.flatMap((host) => detailsOf(inventory).ownDefinitions(host)).map(({ name }) => name));
  const isHiding = hosts.some((host) => inventory.hasHiddenVariables(host));
  return {
    name: group.name,
    settings: settingsFrom(winners.filter((each) => !isForHost(each))),
    fallback: (name) =>
      perHost.has(name) || (isHiding && mayBeEncrypted(name)) ? undefined : isHiding ? ENCRYPTED : null,
  };
}
