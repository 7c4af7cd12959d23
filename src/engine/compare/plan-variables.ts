import type { Host, Inventory } from '../../ansible/inventory.js';
import { isTemplated, resolveValue } from '../../ansible/templating/index.js';
import type { Cluster } from '../../cluster/cluster.js';
import { formatCidr, type Cidr } from '../../cluster/addresses.js';
import { isSecretName, lineHoldsSecret, maskedName, textHoldsSecret } from '../../finding/secrets.js';
import type { Change } from '../../finding/subject.js';
import { compareText, groupBy, memoize } from '../../source/collections.js';
import { isKnown, mapFact, type Known } from '../../source/fact.js';
import { textOf, traceToFile, type Span } from '../../source/source-file.js';
import { toPlain, walk, type Value } from '../../source/value.js';
import type { VariableChange } from '../report.js';

const LONGEST_VALUE = 200;

/** Equal for values that mean the same. INI and YAML type scalars differently, but `22` and `"22"` render alike. */
const meaningOf: (value: Value) => string = memoize((value: Value): string => {
  if (value.kind === 'list') return `[${value.items.map(meaningOf).join()}]`;
  if (value.kind === 'map')
    return `{${[...value.entries]
      .map(([key, entry]) => `${key}:${meaningOf(entry.value)}`)
      .sort(compareText)
      .join()}}`;
  return value.kind === 'unknown'
    ? `?${value.text ?? textOf(value)}`
    : JSON.stringify(value.kind === 'null' ? null : String(value.value));
});

function isOnSecretLine(at: Span): boolean {
  const { file, start } = traceToFile(at).span;
  return (
    lineHoldsSecret(file, file.position(start).line) &&
    !file.text.slice(file.text.lastIndexOf('\n', start) + 1, start).includes('=')
  );
}

/** The value as text, unless it may be secret or cannot be seen. */
const shown = memoize((value: Value): string | undefined => {
  const parts: boolean[] = [];
  walk(value, (part, entry) => {
    const named = entry !== undefined && isSecretName(String(entry.key.value));
    parts.push(
      part.kind === 'unknown' ||
        named ||
        (part.kind === 'string' && (textHoldsSecret(part.value) || isOnSecretLine(part))),
    );
  });
  if (parts.includes(true) || /vault|secret/i.test(value.file.path)) return undefined;
  const text = value.kind === 'string' ? value.value : JSON.stringify(toPlain(value));
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
});

function changeOf(
  name: string,
  before: string | null | undefined,
  after: string | null | undefined,
): Omit<VariableChange, 'hosts'> {
  return isSecretName(name) || before === undefined || after === undefined || before === after
    ? { name }
    : { name, before, after };
}

function hostChanges({ before, after }: Change<Inventory>, host: Change<Host>): Omit<VariableChange, 'hosts'>[] {
  const names = new Set([...before.variables(host.before).keys(), ...after.variables(host.after).keys()]);
  return [...names].flatMap((name) => {
    // Asked by name, an installer's default stands in for a variable that one side leaves out.
    const [old, current] = [before.variable(host.before, name)?.value, after.variable(host.after, name)?.value];
    if (old && current) {
      if (meaningOf(old) === meaningOf(current)) return [];
      const templated = isTemplated(old) || isTemplated(current);
      if (
        templated &&
        meaningOf(resolveValue(before, host.before, old)) === meaningOf(resolveValue(after, host.after, current))
      )
        return [];
    }
    // Templates are shown as written: what they evaluate to may hold a secret.
    return [changeOf(name, old ? shown(old) : null, current ? shown(current) : null)];
  });
}

/** The effective variables that change on the hosts that both sides have, with equal changes grouped. */
export function variableChanges(inventories: Change<Inventory>): VariableChange[] {
  const all = [...inventories.after.hosts.values()].flatMap((after) => {
    const before = inventories.before.hosts.get(after.name);
    return before ? hostChanges(inventories, { before, after }).map((change) => ({ change, host: after.name })) : [];
  });
  const grouped = [...groupBy(all, ({ change }) => JSON.stringify(change)).values()];
  return grouped.map((same) => ({
    ...same[0].change,
    hosts: inventories.after.hostsKnown ? same.map(({ host }) => maskedName(host)) : [],
  }));
}

function settingsOf({ kubernetesVersion, network, settings, pools, release, installer }: Cluster): Map<string, string> {
  const ranges = [...network.podRanges, ...network.serviceRanges, ...network.nodeRanges].map((range: Known<Cidr>) =>
    mapFact(range, formatCidr),
  );
  const addresses = [network.dnsAddress, ...network.virtualAddresses].map((address) =>
    mapFact(address, ({ text }) => text),
  );
  const facts = [kubernetesVersion, network.plugin, network.apiEndpoint, ...ranges, ...addresses].filter(isKnown);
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

/** Under one release, a setting that nobody wrote changes only because another did, which the plan already tells. */
function merelyFollows(name: string, { before, after }: Change<Cluster>): boolean {
  const facts = [before, after].flatMap(({ settings }) => settings.get(name)?.value ?? []);
  return (
    facts.length > 0 &&
    before.release?.version === after.release?.version &&
    facts.every((fact) => !fact.known || fact.isDefault || fact.name !== name)
  );
}

/** How the settings of the whole cluster change, defaults included. */
export function settingChanges(change: Change<Cluster>): VariableChange[] {
  const [before, after] = [settingsOf(change.before), settingsOf(change.after)];
  const safe = (text: string | undefined): string | null | undefined =>
    text === undefined ? null : textHoldsSecret(text) ? undefined : text.slice(0, LONGEST_VALUE);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name) && !merelyFollows(name, change))
    .map((name) => ({ ...changeOf(name, safe(before.get(name)), safe(after.get(name))), hosts: [] }));
}
