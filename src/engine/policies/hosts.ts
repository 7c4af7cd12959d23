import { detailsOf, type Host, type Inventory } from '../../ansible/index.js';
import { selectHosts } from '../../ansible/playbooks/index.js';
import { resolveVariable } from '../../ansible/templating/index.js';
import { quote } from '../../core/wording.js';
import { fromPlain, walk, type Entry, type Value } from '../../core/value.js';
import type { Candidate } from './candidate.js';

const ABOUT_ANY_KEY = /^(additionalProperties|patternProperties|propertyNames|(min|max)Properties)$/;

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
  const value = name === 'inventory_hostname' ? fromPlain(host.name, host.at) : resolveVariable(inventory, host, name);
  const { file, start, end } = inventory.variable(host, name)?.at ?? host.at;
  return value && { key: { kind: 'string', value: name, style: 'plain', file, start, end }, value };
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
export function hostCandidates(inventory: Inventory, pattern: Value, words: ReadonlySet<string>): Candidate[] {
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
      mayHoldMore: whyHidden(inventory, host),
    };
  });
}
