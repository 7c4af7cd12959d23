import { formatCidr, type Cidr } from '../../core/addresses.js';
import type { Cluster } from '../../cluster/cluster.js';
import { textHoldsSecret } from '../../core/secrets.js';
import type { Change } from '../../core/subject.js';
import { groupBy } from '../../core/collections.js';
import { isKnown, mapFact, type Fact, type Known } from '../../core/fact.js';
import type { Names } from '../masking/harmless.js';
import { isHarmlessText } from '../masking/words.js';
import type { VariableChange } from '../report.js';
import { changeOf, LONGEST_VALUE } from './plan-values.js';

function networkFacts({ kubernetesVersion, network }: Cluster): Known<string>[] {
  const ranges = [...network.podRanges, ...network.serviceRanges, ...network.nodeRanges].map((range: Known<Cidr>) =>
    mapFact(range, formatCidr),
  );
  const addresses = [network.dnsAddress, ...network.virtualAddresses].map((address) =>
    mapFact(address, ({ text }) => text),
  );
  return [kubernetesVersion, network.plugin, network.apiEndpoint, ...ranges, ...addresses].filter(isKnown);
}

/** Every fact whose change the plan tells from the model. */
export function shownFacts(cluster: Cluster): Known<unknown>[] {
  const others: Fact<unknown>[] = [
    ...[...cluster.settings.values()].map(({ value }) => value),
    ...cluster.pools.flatMap(({ ranges }) => ranges),
    ...cluster.nodes.map(({ address }) => address),
  ];
  return [...networkFacts(cluster), ...others.filter(isKnown)];
}

function settingsOf(cluster: Cluster): Map<string, string> {
  const { settings, pools, release, installer } = cluster;
  const facts = networkFacts(cluster);
  const rows = [
    ...(release ? [{ name: installer, value: release.version }] : []),
    ...facts,
    ...[...settings].flatMap(([name, { value }]) =>
      value.known && !facts.some((fact) => fact.name === name) ? [{ name, value: value.value }] : [],
    ),
    ...pools.map(({ name, ranges: poolRanges }) => ({
      name: `pool ${name}`,
      value: poolRanges.map(({ value }) => value.text).join(', '),
    })),
  ];
  return new Map(
    [...groupBy(rows, ({ name }) => name)].map(([name, same]) => [name, same.map(({ value }) => value).join(', ')]),
  );
}

/**
 * Under one release, a setting that nobody wrote changes only because another did, which the plan already tells.
 * A default that only one side knows is no change.
 */
function merelyFollows(name: string, { before, after }: Change<Cluster>): boolean {
  const facts = [before, after].flatMap(({ settings }) => settings.get(name)?.value ?? []);
  return (
    facts.length > 0 &&
    (before.release?.version === after.release?.version || !facts.every(isKnown)) &&
    facts.every((fact) => !fact.known || fact.isDefault || fact.name !== name)
  );
}

/** How the settings of the whole cluster change, defaults included. */
export function settingChanges(change: Change<Cluster>, names: Names): VariableChange[] {
  const [before, after] = [settingsOf(change.before), settingsOf(change.after)];
  const safe = (name: string, text: string | undefined): string | null | undefined =>
    text === undefined
      ? null
      : textHoldsSecret(text) || !isHarmlessText(name, text, names)
        ? undefined
        : text.slice(0, LONGEST_VALUE);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name) && !merelyFollows(name, change))
    .map((name) => ({ ...changeOf(name, safe(name, before.get(name)), safe(name, after.get(name))), hosts: [] }));
}
