import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { isUnsetAt, keyNear, switchAt } from '../../../core/settings.js';
import { valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { validatesHosts, type K0sConfig } from '../config.js';
import { clusterOf, host } from '../example.js';
import { k0sConfigs } from '../files.js';
import type { K0sHost } from '../hosts.js';

function checkHost({ root, role }: K0sHost, config: K0sConfig, isMisspelt: boolean, report: Reporter): void {
  if (role === undefined && isUnsetAt(root, 'role') && !isMisspelt)
    report({
      at: keyNear(root),
      severity: 'warning',
      message: 'This host has no role',
      help: 'k0sctl installs nothing on it. Give it the role controller, worker or controller+worker.',
    });
  if (role === 'single' && config.hosts.length > 1)
    report({
      at: keyNear(root, 'role'),
      message: 'A host with the role "single" must be the only one',
      help: `k0sctl stops with "hosts defined but includes a host with role 'single'". Use controller+worker.`,
      fix: replaceWithin(valueAt(root, 'role') ?? root, 'single', 'controller+worker', 'unsafe'),
    });
  if (validatesHosts(config) && role !== undefined && role !== 'controller+worker' && switchAt(root, 'noTaints'))
    report({
      at: keyNear(root, 'noTaints'),
      message: `noTaints is true on a host with the role ${quote(role)}`,
      help: 'k0sctl stops with "noTaints can only be true for controller+worker role". Remove it, or give the host that role.',
    });
}

export default defineRule({
  id: 'k0s/host-role',
  on: k0sConfigs,
  severity: 'error',
  summary: 'Each host has a role that fits its other settings and the rest of the cluster.',
  example: {
    wrong: clusterOf([host('single', 11), host('worker', 21)]),
    right: clusterOf([host('controller+worker', 11), host('worker', 21)]),
  },
  check(config, report) {
    const isMisspelt = config.clusterViolations.some(({ suggestion, path }) => (suggestion ?? path.at(-1)) === 'role');
    for (const each of config.hosts) checkHost(each, config, isMisspelt, report);
    const controllers = config.hosts.filter(({ role }) => role !== 'worker');
    const last = controllers.at(-1);
    if (!last || !controllers.every(({ root }) => switchAt(root, 'reset'))) return;
    report({
      at: keyNear(last.root, 'reset'),
      message: 'Every controller is marked to be reset',
      help: 'k0sctl stops with "all controllers are marked to be reset - this will break the cluster". To remove the cluster, run "k0sctl reset".',
    });
  },
});
