import { contains } from '../../core/addresses.js';
import { groupBy } from '../../core/collections.js';
import { defineRule } from '../../core/rule.js';
import { listOf } from '../../core/wording.js';
import { chartAt, valuesWith } from '../../kubernetes/helm/examples.js';
import { defineComparison } from '../../workspace/query.js';
import { lastingSettings, type LastingSetting } from '../add-ons.js';
import { clustersOfFile } from '../assemble.js';
import { isRange, readRange } from '../pool-ranges.js';

const pairs = defineComparison('lasting settings before and after', (sides) => {
  const earlier = groupBy(sides.before.get(lastingSettings), ({ key }) => key);
  return [...groupBy(sides.after.get(lastingSettings), ({ key }) => key)].flatMap(([key, [after, ...others]]) => {
    const [before, ...rest] = earlier.get(key) ?? [];
    if (!before || others.length + rest.length > 0) return [];
    const homes = [sides.before, sides.after].flatMap((db) => db.get(clustersOfFile)(after.at.file.path));
    return { before, after, isLive: homes.some(({ live }) => live) };
  });
});

function keeps({ values, mayGrow }: LastingSetting, old: string): boolean {
  const inner = readRange(old);
  return values.some(({ value }) => {
    const outer = readRange(value);
    return value === old || (mayGrow === true && isRange(outer) && isRange(inner) && contains(outer, inner));
  });
}

const textOf = ({ values }: LastingSetting): string => listOf(values.map(({ value }) => value));

export default defineRule({
  id: 'change/add-on-network',
  on: pairs,
  severity: 'warning',
  summary: 'A network add-on keeps its IPAM mode, its pod ranges and the addresses of its pools.',
  example: {
    given: chartAt('cilium', '1.18.2'),
    before: valuesWith('ipam:', '  mode: kubernetes'),
    wrong: valuesWith('ipam:', '  mode: cluster-pool'),
    right: valuesWith('ipam:', '  mode: kubernetes', 'rollOutCiliumPods: true'),
  },
  check({ before, after, isLive }, report) {
    if (before.values.every(({ value }) => keeps(after, value))) return;
    report({
      at:
        after.values.find(({ value }) => before.values.every((old) => old.value !== value)) ?? after.values[0] ?? after,
      severity: isLive ? 'error' : 'warning',
      message: `${after.name} changes from ${textOf(before)} to ${textOf(after)}`,
      help: after.symptom,
      identity: `${after.name} ${textOf(after)}`,
    });
  },
});
