import { defineRule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { K3S } from '../k3s.js';
import { subjectsOf } from '../models.js';
import { optionsOf } from '../product.js';
import { faultIn } from '../releases.js';
import { joining, nodeFile } from './examples.js';

export default defineRule({
  id: 'k3s/server-option-on-agent',
  on: subjectsOf(K3S).nodes,
  severity: 'error',
  summary: 'A K3s agent has no option that only servers take.',
  example: {
    given: { 'nodes/edge-1/install.env': 'INSTALL_K3S_EXEC=agent\n' },
    wrong: nodeFile(K3S, 'edge-1', `${joining(K3S, '10.0.0.11')}\ndisable: traefik`),
    right: nodeFile(K3S, 'edge-1', joining(K3S, '10.0.0.11')),
  },
  check({ options, role, roleCertain, productCertain, release }, report) {
    if (role !== 'agent' || !productCertain) return;
    for (const { name, at, value } of options) {
      // An empty list gives no flag at all.
      if (!optionsOf(K3S.validator).get(name)?.serverOnly || (value.kind === 'list' && value.items.length === 0))
        continue;
      faultIn(release, {
        at,
        severity: roleCertain ? 'error' : 'warning',
        message: `${quote(name)} is a server-only option, but is given to an agent`,
        help: 'The agent exits with "flag provided but not defined", and never joins. Set it on the servers only.',
      }).forEach(report);
    }
  },
});
