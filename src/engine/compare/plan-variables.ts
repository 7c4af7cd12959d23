import type { Host, Inventory } from '../../ansible/inventory.js';
import { isTemplated, resolveValue } from '../../ansible/templating/index.js';
import type { Change } from '../../core/subject.js';
import { groupBy } from '../../core/collections.js';
import { shownName } from '../masking/names.js';
import type { VariableChange } from '../report.js';
import { changeOf, meaningOf, type Show } from './plan-values.js';

function hostChanges(
  { before, after }: Change<Inventory>,
  host: Change<Host>,
  show: Show,
): Omit<VariableChange, 'hosts'>[] {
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
    return [changeOf(shownName(name), old ? show(old, name) : null, current ? show(current, name) : null)];
  });
}

/** The effective variables that change on the hosts that both sides have, with equal changes grouped. */
export function variableChanges(inventories: Change<Inventory>, show: Show): VariableChange[] {
  const all = [...inventories.after.hosts.values()].flatMap((after) => {
    const before = inventories.before.hosts.get(after.name);
    return before
      ? hostChanges(inventories, { before, after }, show).map((change) => ({ change, host: after.name }))
      : [];
  });
  const grouped = [...groupBy(all, ({ change }) => JSON.stringify(change)).values()];
  return grouped.map((same) => ({
    ...same[0].change,
    hosts: inventories.after.hostsKnown ? same.map(({ host }) => shownName(host)) : [],
  }));
}
