import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { keyNear, switchAt, textAt } from '../../../core/settings.js';
import { NODE_LOCAL, threeControllersWith } from '../example.js';
import { k0sConfigs } from '../files.js';

export default defineRule({
  id: 'k0s/load-balancer-conflict',
  on: k0sConfigs,
  severity: 'error',
  summary: 'The load balancing of k0s is not enabled together with a setting that conflicts with it.',
  example: {
    wrong: threeControllersWith('api:', '  externalAddress: api.corp.example', ...NODE_LOCAL),
    right: threeControllersWith(...NODE_LOCAL),
  },
  check({ spec, hosts, release }, report) {
    const refuse = reporterIn(release, report);
    const external = textAt(spec, 'api', 'externalAddress');
    const enabled = ['nodeLocalLoadBalancing', 'controlPlaneLoadBalancing'].filter((key) =>
      switchAt(spec, 'network', key, 'enabled'),
    );
    for (const key of enabled) {
      const at = keyNear(spec, 'network', key, 'enabled');
      if (hosts.length === 1 && hosts[0]?.role === 'single')
        refuse({
          at,
          message: `${key} is enabled, but the only host has the role "single"`,
          help: 'It "cannot be used in a single-node cluster". Remove it, or give the host the role controller+worker.',
        });
      else if (external && key === 'nodeLocalLoadBalancing')
        refuse({
          at,
          message: 'nodeLocalLoadBalancing is enabled together with api.externalAddress',
          help: 'k0s refuses its configuration ("node-local load balancing cannot be used in conjunction with an external Kubernetes API server address"). Keep one; a name that only clients use belongs in api.sans.',
          related: [{ at: external, message: 'the external address' }],
        });
    }
  },
});
