import { formatAddress, overlaps, parseAddress, type AddressRange } from '../../../core/addresses.js';
import { memoize } from '../../../core/collections.js';
import { mapFact, type Known } from '../../../core/fact.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { traceToFile } from '../../../core/source-file.js';
import { quote } from '../../../core/wording.js';
import { isInstalled, type Cluster } from '../../cluster.js';
import { nodeAddresses, nodeAddressesIn } from '../../node-addresses.js';
import { describePoolRange, poolRanges } from '../../pools.js';
import { metallbPool } from '../../rules/example.js';
import { areApart, severalEnvironments, subnetOf } from '../environments.js';
import { environment } from './example.js';

/** Addresses that a cluster answers for, beside those of its nodes. */
interface Claim {
  readonly range: Known<AddressRange>;
  readonly words: string;
  /** Set for an endpoint that may be a load balancer outside the cluster, which can serve several on different ports. */
  readonly endpoint?: string;
}

const subnetAt = ({ family, first }: AddressRange): string => subnetOf(formatAddress(family, first));
const subnetsOf = memoize((cluster: Cluster) => new Set(nodeAddresses(cluster).map(({ value }) => subnetAt(value))));
const jumpHostsOf = memoize(({ nodes }: Cluster) =>
  [...new Set(nodes.flatMap(({ jumpHost }) => (jumpHost?.known ? (jumpHost.value ?? []) : [])))].sort().join(),
);

const claimsOf = memoize((cluster: Cluster): Claim[] => {
  const { virtualAddresses, apiEndpoint } = cluster.network;
  const claims: Claim[] = [
    ...poolRanges(cluster).map((item) => ({ range: item.range, words: describePoolRange(item) })),
    ...virtualAddresses.map((range) => ({ range, words: `the API address ${range.value.text}` })),
  ];
  const range = mapFact(apiEndpoint, (text) => parseAddress(text.replace(/^([\d.]+):\d+$/, '$1')));
  if (!range.known || !apiEndpoint.known || claims.some((claim) => overlaps(claim.range.value, range.value)))
    return claims;
  const endpoint = apiEndpoint.value.replace(/:6443$/, '');
  const isOwnNode = nodeAddressesIn(cluster, range.value).length > 0;
  return isOwnNode ? claims : [...claims, { range, endpoint, words: `the API address ${range.value.text}` }];
});

function collide(ours: Claim, theirs: Claim): boolean {
  if (!overlaps(ours.range.value, theirs.range.value)) return false;
  const [here, there] = [traceToFile(ours.range.at).span, traceToFile(theirs.range.at).span];
  // A shared base is most likely patched for each cluster, in a way that we did not follow.
  if (here.file.path === there.file.path && here.start === there.start) return false;
  return ours.endpoint === undefined || theirs.endpoint === undefined || ours.endpoint === theirs.endpoint;
}

/** Private addresses repeat on separate networks, so the nodes must show that these two are on one. */
function mayMeet(ours: Cluster, theirs: Cluster, range: AddressRange): boolean {
  const isNeighbour = [...subnetsOf(ours)].some((subnet) => subnetsOf(theirs).has(subnet));
  const isAmongNodes = [ours, theirs].some((cluster) => subnetsOf(cluster).has(subnetAt(range)));
  return jumpHostsOf(ours) === jumpHostsOf(theirs) && (isNeighbour || isAmongNodes);
}

const pool = (name: string, range: string): ExampleFiles => ({
  [`${name}/pool.yaml`]: metallbPool(range)['pool.yaml'] ?? '',
});

export default defineRule({
  id: 'fleet/address-collision',
  on: severalEnvironments,
  severity: 'warning',
  summary: "On a shared network, a cluster's pools and API address are not another cluster's addresses.",
  example: {
    given: { ...environment('prod', ['10.0.0.11']), ...environment('staging', ['10.0.0.21']) },
    wrong: { ...pool('prod', '10.0.0.200-10.0.0.220'), ...pool('staging', '10.0.0.210-10.0.0.230') },
    right: { ...pool('prod', '10.0.0.200-10.0.0.220'), ...pool('staging', '10.0.0.221-10.0.0.230') },
  },
  check(all, report) {
    const placed = all.filter(({ cluster }) => isInstalled(cluster) && subnetsOf(cluster).size > 0);
    for (const [index, own] of placed.entries())
      for (const [otherIndex, other] of placed.entries()) {
        const [ours, theirs] = [own.cluster, other.cluster];
        const isAtHome = (cluster: Cluster, { range }: Claim): number =>
          Number(subnetsOf(cluster).has(subnetAt(range.value)));
        for (const claim of own === other ? [] : claimsOf(ours)) {
          const rival = claimsOf(theirs).find((each) => collide(claim, each));
          // One finding for the two claims: on the one that is far from its own nodes, or else on the later one.
          if (rival && (isAtHome(theirs, rival) - isAtHome(ours, claim) || index - otherIndex) < 0) continue;
          // A pool that covers its own nodes too is a fault of that cluster alone.
          const [taken] =
            nodeAddressesIn(ours, claim.range.value).length > 0 ? [] : nodeAddressesIn(theirs, claim.range.value);
          const clash =
            rival ??
            (taken?.node.roles.length
              ? { range: taken, words: `the address of the node ${quote(taken.node.name)}` }
              : undefined);
          if (!clash || !mayMeet(ours, theirs, claim.range.value) || !areApart(own, other)) continue;
          report({
            at: claim.range,
            message: `In ${quote(own.name)}, ${claim.words} collides with ${clash.words} in ${quote(other.name)}`,
            help: 'The clusters seem to share a network, so both would answer for the address, and clients would reach either. Give each cluster its own addresses.',
            related: [{ at: clash.range, message: `${quote(other.name)} has it here` }],
            identity: `${claim.range.value.text} ${clash.range.value.text}`,
          });
        }
      }
  },
});
