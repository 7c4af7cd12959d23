import type { Diagnostic } from '../../../core/diagnostic.js';
import { replaceWithin } from '../../../core/fix.js';
import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { hostWith } from '../example.js';
import { k0sConfigs } from '../files.js';
import type { HostRole, InstallFlag } from '../hosts.js';

const FOR_CONTROLLERS =
  '--disable-components --enable-dynamic-config --enable-metrics-scraper --enable-k0s-cloud-provider --k0s-cloud-provider-port --kube-controller-manager-extra-args';
const COMPONENTS =
  'applier-manager autopilot control-api coredns csr-approver endpoint-reconciler helm konnectivity-server kube-controller-manager kube-proxy kube-scheduler metrics-server network-provider node-role system-rbac update-prober windows-node worker-config';

function faultOf({ name, value, written }: InstallFlag, role: HostRole | undefined): Diagnostic | undefined {
  const unescaped = written.value.replace(/\\./g, '');
  if (['"', "'"].some((mark) => unescaped.split(mark).length % 2 === 0))
    return {
      at: written,
      message: `The flag ${quote(name)} has a quote that is not closed`,
      help: 'k0sctl stops with "unbalanced quotes". Close it.',
    };
  if (role === 'worker' && FOR_CONTROLLERS.split(' ').includes(name))
    return {
      at: written,
      message: `${name} is a flag of controllers, and this host is a worker`,
      help: '"k0s install worker" fails with "unknown flag". Move it to the controllers.',
    };
  const known = COMPONENTS.split(' ');
  for (const component of name === '--disable-components' ? value.split(',') : []) {
    const meant = didYouMean(component, known) ?? known.find((candidate) => candidate === `${component}-server`);
    if (meant === undefined || known.includes(component)) continue;
    return {
      at: written,
      message: `k0s has no component ${quote(component)}; did you mean ${quote(meant)}?`,
      help: 'The controller exits with "unknown component", and k0sctl times out waiting for it.',
      fix: replaceWithin(written, component, meant, 'unsafe'),
    };
  }
  return undefined;
}

export default defineRule({
  id: 'k0s/install-flag',
  on: k0sConfigs,
  severity: 'error',
  summary: '"k0s install" accepts the installFlags of each host.',
  supersedes: ['cluster/node-label'],
  example: {
    wrong: hostWith('installFlags:', '  - --disable-components=metric-server'),
    right: hostWith('installFlags:', '  - --disable-components=metrics-server'),
  },
  check({ hosts, release }, report) {
    for (const fault of hosts.flatMap(({ flags, role }) => flags.flatMap((flag) => faultOf(flag, role) ?? [])))
      reporterIn(release, report)(fault);
  },
});
