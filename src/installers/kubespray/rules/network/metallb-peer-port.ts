import { defineRule } from '../../../../core/rule.js';
import { valueAt } from '../../../../core/value.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { withVariables } from '../example.js';
import { metallbConfigOf, metallbVariables } from './metallb.js';

const PEER =
  '  layer3:\n    metallb_peers:\n      router:\n        peer_address: 10.0.0.1\n        peer_asn: 64512\n        my_asn: 64513\n        address_pool: [office]';

export default defineRule({
  id: 'kubespray/metallb-peer-port',
  on: kubesprayClusters,
  severity: 'error',
  summary: 'Each BGP peer of metallb_config has a peer_port, of its own or under layer3.defaults.',
  example: withVariables(metallbVariables(PEER), metallbVariables(`${PEER}\n        peer_port: 179`), '2.30.0'),
  check(cluster, report) {
    const config = metallbConfigOf(cluster);
    if (!config || valueAt(config.root, 'layer3', 'defaults', 'peer_port')) return;
    for (const [name, { key, value }] of config.peers)
      if (value.kind === 'map' && !value.entries.has('peer_port'))
        report(
          cluster.release.judge(
            {
              at: key,
              message: `The BGP peer ${quote(name)} has no peer_port, and layer3.defaults has none either`,
              help: 'Kubespray has no default for it, and fails at "Layout layer3 template" on an undefined variable. BGP\'s usual port is 179.',
            },
            (build) => build.does('reads-metallb-pools'),
          ),
        );
  },
});
