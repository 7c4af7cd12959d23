import { PlaysOfHost } from '../../ansible/explanation.js';
import { detailsOf, type Host, type Inventory } from '../../ansible/index.js';
import { compareText, groupBy, memoize } from '../../core/collections.js';
import { maskedName } from '../../core/secrets.js';
import { didYouMean } from '../../core/suggest.js';
import type { Db } from '../../workspace/query.js';
import { Explainer, lineOf, type ExplainedVariable } from './explainer.js';

/** One result for a variable, with the hosts that have it. */
export interface Outcome extends ExplainedVariable {
  readonly hosts: readonly string[];
  /** A variable that is set, where the one that was asked for looks like a typo of it. */
  readonly meant?: string;
}

/** What `explain` says of a host or a group in one inventory. `--format json` prints it as it is. */
export interface Explanation {
  readonly inventory: string;
  readonly kind: 'host' | 'group' | 'node';
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly hosts: readonly string[];
  readonly hostsKnown: boolean;
  /** A host's groups, weakest first. */
  readonly groups?: readonly string[];
  readonly unreadable: readonly string[];
  readonly variables: readonly Outcome[];
}

/** Nothing if the inventory has no host or group of that name. As in a host pattern, the host wins. */
export function explain(
  db: Db,
  inventory: Inventory,
  name: string,
  variable: string | undefined,
  showSecrets: boolean,
): Explanation | undefined {
  const host = inventory.hosts.get(name);
  const subject = host ?? inventory.groups.get(name);
  if (!subject) return undefined;
  const hosts = host ? [host] : inventory.hostsOf(name);
  const playsOf = memoize((each: Host) => new PlaysOfHost(db, inventory, each));
  const known = new Set([
    ...hosts.flatMap((each) => [...inventory.variables(each).keys()]),
    ...(host ? playsOf(host).names() : []),
  ]);
  const unreadable = hosts
    .flatMap((each) => detailsOf(inventory).entriesOf(each))
    .flatMap(({ notes }) => [...notes.unseen.keys()]);

  function outcomesOf(wanted: string): Outcome[] {
    const all = hosts.map((each) => ({
      each,
      result: new Explainer(inventory, each, playsOf(each), showSecrets).variable(wanted, variable !== undefined),
    }));
    const meant = all.some(({ result }) => result.set ?? result.inPlays) ? undefined : didYouMean(wanted, known);
    return [...groupBy(all, ({ result }) => JSON.stringify(result)).values()]
      .sort((left, right) => right.length - left.length)
      .map((same) => ({ ...same[0].result, hosts: same.map(({ each }) => maskedName(each.name)), meant }));
  }

  return {
    inventory: inventory.name,
    kind: host ? 'host' : 'group',
    name,
    ...lineOf(subject.at),
    hosts: hosts.map((each) => maskedName(each.name)),
    hostsKnown: inventory.hostsKnown,
    groups: host && inventory.groupsOf(host).map((group) => group.name),
    unreadable: [...new Set(unreadable)],
    variables: (variable === undefined ? [...known].sort(compareText) : [variable]).flatMap(outcomesOf),
  };
}
