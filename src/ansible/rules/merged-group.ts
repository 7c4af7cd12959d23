import { groupBy } from '../../core/collections.js';
import { defineRule } from '../../core/rule.js';
import type { Span } from '../../core/source-file.js';
import { entriesAt, valueAt, type Value } from '../../core/value.js';
import { quote } from '../../core/wording.js';
import { inventories } from '../discovery/registry.js';
import { detailsOf } from '../resolved.js';
import { changing, YAML } from './example.js';

/** One place where a child group is written with hosts. */
interface Filling {
  readonly name: string;
  readonly at: Span;
  readonly parent: string;
  readonly hosts: ReadonlyMap<string, unknown>;
}

function* fillingsIn(parent: string, group: Value, seen: Set<Value>): Generator<Filling> {
  // An alias repeats a group on purpose.
  if (seen.has(group)) return;
  seen.add(group);
  for (const [name, { key, value }] of entriesAt(valueAt(group, 'children'))) {
    const hosts = entriesAt(valueAt(value, 'hosts'));
    if (hosts.size > 0 && parent !== 'all') yield { name, at: key, parent, hosts };
    yield* fillingsIn(name, value, seen);
  }
}

function stage(name: string, group: string): string {
  return `${name}:\n  children:\n    ${group}:\n      hosts:\n        ${name}-web1:\n`;
}

export default defineRule({
  id: 'ansible/merged-group',
  on: inventories,
  severity: 'warning',
  summary: 'A group is not written under two parents with different hosts, as if it were two groups.',
  example: changing(
    YAML,
    stage('prod', 'web') + stage('staging', 'web'),
    stage('prod', 'prod_web') + stage('staging', 'staging_web'),
  ),
  check(inventory, report) {
    const { ingredients, groups } = detailsOf(inventory);
    if (![...groups.values()].some(({ parents }) => parents.length > 1)) return;
    const seen = new Set<Value>();
    const fillings = ingredients.sources.flatMap(({ root, format }) =>
      [...entriesAt(format === 'yaml' ? root : undefined)].flatMap(([name, { value }]) => [
        ...fillingsIn(name, value, seen),
      ]),
    );
    for (const [name, [first, ...others]] of groupBy(fillings, (filling) => filling.name)) {
      const isApart = ({ parent, hosts }: Filling): boolean =>
        parent !== first.parent && ![...hosts.keys()].some((host) => first.hosts.has(host));
      const second = others.find(isApart);
      if (!second) continue;
      const [one, other] = [quote(first.parent), quote(second.parent)];
      report({
        at: second,
        message: `${quote(name)} under ${other} is the same group as under ${one}, so the hosts of both belong to both parents`,
        help: `Group names are global, however they are nested: a play or --limit for ${one} also reaches the hosts written under ${other}, and one parent's variables win for all of them. Give each group its own name, or keep separate inventories.`,
        related: [{ at: first, message: `also written under ${one}` }],
      });
    }
  },
});
