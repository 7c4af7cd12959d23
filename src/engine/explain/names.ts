import { inventoriesAround } from '../../ansible/names/inventory.js';
import { settingsOf } from '../../ansible/names/variables.js';
import { groupBy } from '../../core/collections.js';
import type { Mention } from '../../repo/names.js';
import type { Db } from '../../workspace/query.js';
import { lineOf, maskedText } from './explainer.js';
import { explain, type Outcome } from './explanation.js';

/** What one inventory says of a name. */
export interface Meaning {
  readonly inventory: string;
  /** A group's hosts, or a host's groups. */
  readonly members?: readonly string[];
  /** A variable's values. That of the definition which is asked about comes first. */
  readonly outcomes?: readonly Outcome[];
  readonly hostsKnown: boolean;
  readonly unreadable?: readonly string[];
}

/** Hosts that differ only in which playbooks read the variable, or give it the same value, belong together. */
function merged(outcomes: readonly Outcome[]): Outcome[] {
  const alike = groupBy(outcomes, ({ set, evaluated, overrides, inPlays = [] }) =>
    JSON.stringify([set, evaluated, overrides, inPlays.map(({ file, line }) => [file, line])]),
  );
  return [...alike.values()].map((same) => ({
    ...same[0],
    hosts: same.flatMap(({ hosts }) => hosts),
    inPlays: same[0].inPlays?.map((value, index) => ({
      ...value,
      playbooks: [...new Set(same.flatMap(({ inPlays }) => inPlays?.[index]?.playbooks ?? []))],
    })),
  }));
}

/** A variable, a group or a host in each inventory that goes with the file that mentions it. Secrets are masked. */
export function meaningsOf(db: Db, { kind, key, at }: Mention): Meaning[] {
  const here = lineOf(at);
  const isSetHere = ({ set }: Outcome): number => Number(set?.file === here.file && set.line === here.line);
  return inventoriesAround(db, at.file.path).flatMap((inventory): Meaning[] => {
    if (inventory.rejected) return [];
    const about = { inventory: inventory.name, hostsKnown: inventory.hostsKnown };
    const host = kind === 'host' && inventory.hosts.get(key);
    if (host) return [{ ...about, members: inventory.groupsOf(host).map(({ name }) => name) }];
    if (kind === 'group' && inventory.groups.has(key))
      return [{ ...about, members: inventory.hostsOf(key).map(({ name }) => name) }];
    const explanation = kind === 'variable' ? explain(db, inventory, 'all', key, false) : undefined;
    if (!explanation?.variables.some(({ set, inPlays }) => set ?? inPlays)) return [];
    const outcomes = merged(explanation.variables).sort((left, right) => isSetHere(right) - isSetHere(left));
    return [{ ...about, outcomes, unreadable: explanation.unreadable }];
  });
}

/** A variable's values as they are written, for when they reach no host that the files show. Secrets are masked. */
export function writtenValuesOf(db: Db, name: string): { value: string; file: string; line: number }[] {
  return settingsOf(db, name).map(({ at, value }) => ({ value: maskedText(name, value), ...lineOf(at) }));
}
