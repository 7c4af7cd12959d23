import { defineRule } from '../../../../core/rule.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { isReadAnyway } from '../../own-use.js';
import { withVariables } from '../example.js';
import { isForOtherPlugin, repeatsDefault, unreadDefinitions } from './lifetime.js';

export default defineRule({
  id: 'kubespray/variable-too-new',
  on: kubesprayClusters,
  severity: 'warning',
  summary: 'No variable is set that only a later release reads.',
  example: withVariables('ipv6_stack: true', 'enable_dual_stack_networks: true', '2.27.0'),
  check(cluster, report) {
    const { release } = cluster;
    if (!release.isShown) return;
    for (const { definition, next } of unreadDefinitions(cluster)) {
      const { name } = definition;
      if (!next?.lists('settable', name) || isForOtherPlugin(cluster, name)) continue;
      // A later sample's value, or the later default, was no wish of the owner's.
      if (release.tables.rows('shipped').has(name) || repeatsDefault(definition, next)) continue;
      if (isReadAnyway(cluster, name)) continue;
      report({
        at: definition,
        message: `${name} has no effect: ${release.name} does not read it yet`,
        help: `The first release that does is ${next.follows}; earlier ones silently ignore it. See the manual of the release in use, or upgrade Kubespray.`,
        identity: name,
      });
    }
  },
});
