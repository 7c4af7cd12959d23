import { parseAddress } from '../../../../core/addresses.js';
import { REFLECTORS, writtenGroup } from '../../groups.js';
import { membersOf } from '../../model.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { CALICO } from './features.js';
import { stated, stopsWith } from './wording.js';

const PEERING = 'peer_with_calico_rr';
const HELP = `${stopsWith('A unique cluster_id is required if using calico_rr')} Give the nodes and their reflectors a cluster_id such as 1.0.0.1.`;

export default defineAssertion({
  id: 'kubespray/calico-cluster-id',
  summary: "A cluster that peers with Calico's route reflectors has a cluster_id that is an IPv4 address.",
  example: withVariables(`${PEERING}: true\ncluster_id: rack1`, `${PEERING}: true\ncluster_id: 1.0.0.1`, '2.30.0'),
  *failures(cluster) {
    const { first } = cluster;
    const isImplied = first.leavesAlone(PEERING) && membersOf(cluster, REFLECTORS).length > 0;
    const peering = isImplied ? writtenGroup(cluster.written, REFLECTORS) : first.on(PEERING);
    if (!peering || !CALICO(cluster)) return;
    const id = first.text('cluster_id');
    const common = { isSkippable: true, help: HELP };
    if (first.leavesAlone('cluster_id'))
      yield {
        ...common,
        causes: [],
        at: peering,
        isDoubtful: !cluster.hostsKnown,
        message: 'The nodes peer with route reflectors, but the first control plane host has no cluster_id',
      };
    else if (id.known && parseAddress(id.value)?.family !== 4)
      yield {
        ...common,
        causes: [id],
        fails: (build) => build.does('cluster-id-is-address'),
        message: `${stated(id)}, which is not an IPv4 address`,
      };
  },
});
