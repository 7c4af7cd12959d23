import { connectionOf, detailsOf, type Host, type Inventory } from '../../ansible/index.js';
import { selectHosts } from '../../ansible/playbooks/index.js';
import { resolveVariable } from '../../ansible/templating/index.js';
import { compareText } from '../../core/collections.js';
import { quote } from '../../core/wording.js';
import { fromPlain, walk, type Entry, type Plain, type Value } from '../../core/value.js';
import type { Candidate } from './candidate.js';

const ABOUT_ANY_KEY = /^(additionalProperties|patternProperties|propertyNames|(min|max)Properties)$/;

const SPECIAL = new Map<string, (inventory: Inventory, host: Host) => Plain>([
  ['inventory_hostname', (_, host) => host.name],
  [
    'group_names',
    (inventory, host) =>
      inventory
        .groupsOf(host)
        .map(({ name }) => name)
        .filter((name) => name !== 'all')
        .sort(compareText),
  ],
]);

/** What a policy asks of each host. */
export interface Question {
  readonly pattern: Value;
  /** Every word that may be a variable's name. */
  readonly words: ReadonlySet<string>;
  /** Those that certainly are. */
  readonly variables: readonly string[];
}

/** Every word of a schema. Only the variables that it names need be evaluated. */
export function wordsOf(schema: Value): ReadonlySet<string> {
  const words = new Set<string>();
  walk(schema, (value, entry) => {
    if (entry) words.add(String(entry.key.value));
    if (value.kind === 'string') words.add(value.value);
  });
  return words;
}

function entryFor(inventory: Inventory, host: Host, name: string): Entry | undefined {
  const special = SPECIAL.get(name)?.(inventory, host);
  const value = special === undefined ? resolveVariable(inventory, host, name) : fromPlain(special, host.at);
  const { file, start, end } = inventory.variable(host, name)?.at ?? host.at;
  return value && { key: { kind: 'string', value: name, style: 'plain', file, start, end }, value };
}

function addressOf(inventory: Inventory, host: Host): Value | undefined {
  const { address } = connectionOf(inventory, host);
  return address.known ? fromPlain(address.value, address.at) : undefined;
}

export function unknownHostsOf({ name }: Inventory): string {
  return `the hosts of ${quote(name)} cannot all be seen`;
}

function whyHidden(inventory: Inventory, host: Host): string | undefined {
  if (!inventory.hasHiddenVariables(host)) return inventory.hostsKnown ? undefined : unknownHostsOf(inventory);
  const [path] = detailsOf(inventory)
    .entriesOf(host)
    .flatMap(({ notes }) => [...notes.unseen.keys()]);
  return `${path === undefined ? 'a file of extra variables' : quote(path)} is encrypted or unreadable, and may set what it asks about`;
}

/** The effective variables of each host that the pattern selects. */
export function hostCandidates(
  inventory: Inventory,
  { pattern, words, variables }: Question,
  installer: string | undefined,
): Candidate[] {
  // Where we have no list of an installer's variables, they start with its name.
  const { mayDefault = (name: string): boolean => installer !== undefined && name.startsWith(`${installer}_`) } =
    detailsOf(inventory).ingredients;
  const unheld = variables.filter((name) => !name.startsWith('ansible_') && mayDefault(name));
  const needsAll = [...words].some((word) => ABOUT_ANY_KEY.test(word));
  return (selectHosts(inventory, pattern) ?? []).map((host) => {
    const entries = new Map<string, Entry>();
    for (const name of needsAll ? [...inventory.variables(host).keys(), ...words] : words) {
      const entry = entryFor(inventory, host, name);
      if (entry) entries.set(name, entry);
    }
    const { file, start, end } = host.at;
    return {
      value: { kind: 'map', entries, file, start, end },
      options: { name: `host ${quote(host.name)}`, at: host.at },
      within: inventory.name,
      address: words.has('ansible_host') ? addressOf(inventory, host) : undefined,
      mayDefault: unheld.filter((name) => !entries.has(name)),
      mayHoldMore: whyHidden(inventory, host),
    };
  });
}
