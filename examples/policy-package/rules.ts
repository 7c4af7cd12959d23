import { changes, clusters, defineRule, inventories } from 'cluster-preflight';

export const noRootLogin = defineRule({
  id: 'example/no-root-login',
  on: inventories,
  severity: 'error',
  summary: 'Ansible does not log in as root.',
  check(inventory, report) {
    for (const host of inventory.hosts.values()) {
      const user = inventory.variable(host, 'ansible_user');
      // Equal diagnostics are merged, so a group variable is reported once.
      if (user?.value.kind === 'string' && user.value.value === 'root') {
        report({ at: user.value, message: 'ansible_user is root', help: 'Log in as "deploy", and use become.' });
      }
    }
  },
});

export const redundantControlPlane = defineRule({
  id: 'example/redundant-control-plane',
  on: clusters,
  severity: 'warning',
  summary: 'A production cluster has three control plane nodes.',
  check({ name, roles }, report) {
    const { members, complete, at } = roles['control-plane'];
    if (name.startsWith('prod') && complete && members.length < 3) {
      report({ at, message: `${name} has fewer than three control plane nodes` });
    }
  },
});

export const gradualShrinking = defineRule({
  id: 'example/gradual-shrinking',
  on: changes,
  severity: 'warning',
  summary: 'A change removes at most a quarter of the workers.',
  check({ before, after }, report) {
    const [was, is] = [before.roles.worker.members.length, after.roles.worker.members.length];
    if (after.roles.worker.complete && is < was * 0.75) {
      report({ at: after.roles.worker, message: `The workers go from ${was} to ${is} in one change` });
    }
  },
});
