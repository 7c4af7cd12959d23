import { isUnfilled } from '../../../core/classify.js';
import { groupBy } from '../../../core/collections.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { stringAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { officePool, resourceWith } from '../examples.js';
import { sites } from '../resources.js';

const USUAL = 'metallb-system';

export default defineRule({
  id: 'metallb/mixed-namespaces',
  on: sites,
  severity: 'warning',
  summary: "MetalLB's resources are all in one namespace.",
  example: {
    given: officePool(),
    wrong: { 'l2.yaml': resourceWith('L2Advertisement', 'office', [], 'default') },
    right: { 'l2.yaml': resourceWith('L2Advertisement', 'office', []) },
  },
  check({ resources }, report) {
    const groups = groupBy(resources, ({ namespace }) =>
      namespace && !isUnfilled(namespace, 'name') ? namespace : undefined,
    );
    const [main, ...strays] = [...groups].sort(
      ([left, inLeft], [right, inRight]) =>
        Number(right === USUAL) - Number(left === USUAL) || inRight.length - inLeft.length,
    );
    if (!main) return;
    const [expected, [other]] = main;
    // A whole set in each namespace is for different clusters.
    const isWholeSet = (kinds: string[]): boolean =>
      kinds.includes('IPAddressPool') && kinds.some((kind) => kind.endsWith('Advertisement'));
    for (const [namespace, members] of strays.filter(([, group]) => !isWholeSet(group.map(({ kind }) => kind))))
      for (const { root, kind } of members) {
        const at = stringAt(root, 'metadata', 'namespace') ?? root;
        report({
          at,
          message: `This ${kind} is in namespace ${quote(namespace)}, but the ${other.kind} beside it is in ${quote(expected)}`,
          help: 'MetalLB reads resources only from the namespace that it runs in, and its webhook denies others with "resource must be created in namespace". Put them all there.',
          related: [{ at: other, message: `In ${quote(expected)}` }],
          fix: replaceWithin(at, namespace, expected, 'unsafe'),
          identity: `${kind} in ${namespace}`,
        });
      }
  },
});
