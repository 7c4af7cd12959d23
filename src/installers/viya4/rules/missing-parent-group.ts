import type { Inventory } from '../../../ansible/index.js';
import type { Severity } from '../../../core/finding.js';
import { defineRule } from '../../../core/rule.js';
import { listOf, quote } from '../../../core/wording.js';
import { deployments } from '../deployment.js';
import { inventoryWith, variablesWith } from '../examples.js';
import { GROUPS } from '../nodes.js';

interface Parent {
  readonly name: string;
  readonly children: (inventory: Inventory) => readonly string[];
  readonly severity: Severity;
  readonly symptom: string;
}

function server(name: string, what: string): Parent {
  return {
    name,
    children: () => [`${name}_server`],
    severity: 'warning',
    symptom: `The play that sets up ${what} runs on "${name}", and is skipped with "no hosts matched".`,
  };
}

const PARENTS: readonly Parent[] = [
  {
    name: 'k8s',
    children: () => Object.values(GROUPS),
    severity: 'error',
    symptom:
      'The container runtime and kubeadm are installed on "k8s" only, so the playbook later stops with "kubeadm: not found".',
  },
  server('nfs', 'the NFS server'),
  server('jump', 'the jump server'),
  server('cr', 'the container registry'),
  {
    ...server('postgres', 'PostgreSQL'),
    children: ({ groups }) => [...groups.keys()].filter((name) => name.endsWith('_pgsql')),
  },
];

export default defineRule({
  id: 'viya4/missing-parent-group',
  on: deployments,
  severity: 'error',
  summary: 'Hosts are in the groups that the plays of viya4-iac-k8s run on.',
  example: {
    given: variablesWith(),
    wrong: inventoryWith({ 'k8s:children': 'k8s_control_plane' }),
    right: inventoryWith(),
  },
  check({ inventory }, report) {
    if (!inventory?.hostsKnown) return;
    for (const { name, children, severity, symptom } of PARENTS) {
      const members = new Set(inventory.hostsOf(name));
      const left = children(inventory)
        .flatMap((child) => inventory.groups.get(child) ?? [])
        .map((group) => ({ group, hosts: inventory.hostsOf(group.name).filter((host) => !members.has(host)) }))
        .filter(({ hosts }) => hosts.length > 0);
      const [first] = left;
      if (!first) continue;
      const groups = listOf(left.map(({ group }) => quote(group.name)));
      const hosts = left.flatMap((each) => each.hosts).map((host) => quote(host.name));
      report({
        at: inventory.groups.get(name)?.at ?? first.group.at,
        severity,
        message: `${listOf(hosts, 'and', 2)} of ${groups} ${hosts.length === 1 ? 'is' : 'are'} not in the group "${name}"`,
        help: `${symptom} List ${groups} under [${name}:children].`,
        related: left.map(({ group }) => ({ at: group, message: `The group ${quote(group.name)}` })),
        identity: `${name} ${groups}`,
      });
    }
  },
});
