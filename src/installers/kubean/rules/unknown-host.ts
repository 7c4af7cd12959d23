import { patternTerms } from '../../../ansible/playbooks/index.js';
import { isUnfilled } from '../../../core/classify.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { operationWith, playbook, soundCluster } from '../examples.js';
import { operations } from '../linking.js';

export default defineRule({
  id: 'kubean/unknown-host',
  on: operations,
  severity: 'warning',
  summary: 'The hosts that extraArgs names with --limit or node= are in hosts.yml.',
  example: {
    given: soundCluster(),
    wrong: operationWith(playbook('scale.yml', 'extraArgs: --limit=node3')),
    right: operationWith(playbook('scale.yml', 'extraArgs: --limit=node2')),
  },
  check({ steps, cluster }, report) {
    if (!cluster?.hosts?.hostsKnown || [...cluster.hosts.hosts.keys()].some((name) => /[${<]/.test(name))) return;
    const { hosts, groups } = cluster.kubespray.inventory;
    for (const { builtIn, extraArguments } of steps) {
      const { limit, variables } = extraArguments;
      const removed =
        builtIn === 'remove-node.yml'
          ? valueAt(
              variables.findLast((map) => map.entries.has('node')),
              'node',
            )
          : undefined;
      for (const pattern of [limit, removed])
        for (const { name, kind, operator, at } of (pattern && patternTerms(pattern)) ?? []) {
          const isPlain = kind === 'name' && operator !== '!' && !/[@$]|^localhost$/.test(name) && !isUnfilled(name);
          if (!isPlain || hosts.has(name) || groups.has(name)) continue;
          const meant = didYouMean(name, [...hosts.keys(), ...groups.keys()], 'object');
          report({
            at,
            message: `${quote(name)} is not a host or a group in hosts.yml${meant === undefined ? '' : `; did you mean ${quote(meant)}?`}`,
            help: `Ansible says "Could not match supplied host pattern" and does nothing there. ${pattern === limit ? 'Add the host to hosts.yml first.' : 'Keep a node in hosts.yml until it has been removed, and delete the operation afterwards.'}`,
            fix: meant === undefined ? undefined : replaceWithin(at, name, meant, 'unsafe'),
          });
        }
    }
  },
});
