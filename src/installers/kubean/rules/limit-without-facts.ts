import { selectHosts } from '../../../ansible/playbooks/index.js';
import { defineRule } from '../../../core/rule.js';
import { entriesAt } from '../../../core/value.js';
import { listOf, quote } from '../../../core/wording.js';
import { operationWith, playbook, soundCluster } from '../examples.js';
import { isOlder } from '../images.js';
import { operations } from '../linking.js';
import type { Step } from '../model.js';
import { DEPLOYING_PLAYBOOKS } from '../playbooks.js';

/** The first release whose Kubespray asserts that the hosts outside the limit have cached facts. */
const SINCE = '0.21.1';
const SKIP = 'ignore_assert_errors';
const SCALE = playbook('scale.yml', 'extraArgs: --limit=node2');

function mayGatherFacts({ builtIn, extraArguments }: Step): boolean {
  return builtIn !== 'ping.yml' && extraArguments.limit === undefined;
}

export default defineRule({
  id: 'kubean/limit-without-facts',
  on: operations,
  severity: 'warning',
  summary: 'An operation that installs with --limit first gathers the facts of the other nodes.',
  example: {
    given: soundCluster(),
    wrong: operationWith(SCALE),
    right: operationWith([...SCALE, 'preHook:', '  - actionType: playbook', '    action: facts.yml']),
  },
  check({ steps, cluster, tag, resource }, report) {
    if (!cluster?.hosts || !cluster.variables || resource.isPatched || isOlder(tag, SINCE)) return;
    const { inventory } = cluster.kubespray;
    for (const step of steps) {
      if (mayGatherFacts(step)) return;
      const { limit, variables, complete } = step.extraArguments;
      const chosen = limit && DEPLOYING_PLAYBOOKS.includes(step.builtIn ?? '') && selectHosts(inventory, limit);
      if (!limit || !chosen) continue;
      const [first] = chosen;
      const maySkip = !complete || variables.some((map) => entriesAt(map).has(SKIP));
      if (!first || maySkip || inventory.definitions(first, SKIP).some(({ layer }) => layer !== 'default')) return;
      const inside = new Set(chosen);
      const outside = inventory.hostsOf('k8s_cluster').filter((host) => !inside.has(host));
      if (outside.length > 0)
        report({
          at: limit,
          message: `--limit leaves out ${listOf(outside.map(({ name }) => quote(name)))}, whose facts no earlier step gathers`,
          identity: limit.value,
          help: `Each job starts with an empty cache, and Kubespray stops with "does not support '--limit' without a populated facts cache". Add a preHook that runs facts.yml.`,
        });
      return;
    }
  },
});
