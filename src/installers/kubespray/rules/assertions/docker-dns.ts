import { count } from '../../../../core/wording.js';
import { itemsAt } from '../../../../core/value.js';
import { asText, type Settings } from '../../settings.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { DOCKER } from './features.js';
import { stopsWith } from './wording.js';

const MOST_SERVERS = 3;
const MOST_DOMAINS = 6;
const LONGEST_SEARCH = 256;
const DOCKER_DNS = 'container_manager: docker\nresolvconf_mode: docker_dns\nsearchdomains:';

function distinct(settings: Settings, name: string): string[] {
  return [...new Set(itemsAt(settings.written(name)?.value).flatMap((item) => asText(item) ?? []))];
}

export default defineAssertion({
  id: 'kubespray/docker-dns',
  severity: 'warning',
  summary: "With resolvconf_mode docker_dns, the name servers and search domains stay within Docker's limits.",
  example: withVariables(`${DOCKER_DNS} [a.test, b.test, c.test, d.test, e.test]`, `${DOCKER_DNS} [a.test, b.test]`),
  *failures(cluster) {
    const { first } = cluster;
    const mode = first.is('resolvconf_mode', 'docker_dns');
    if (!mode || !DOCKER(cluster) || !first.is('dns_mode', 'coredns', 'coredns_dual')) return;

    // Kubespray adds two domains and one server of the cluster's, and then the host's own.
    const [search, upstream] = [first.written('searchdomains'), first.written('upstream_dns_servers')];
    const domains = ['default.svc.cluster.local', 'svc.cluster.local', ...distinct(first, 'searchdomains')];
    const isTooMany = domains.length > MOST_DOMAINS;
    if (search && (isTooMany || domains.join(' ').length > LONGEST_SEARCH))
      yield {
        causes: [search, mode],
        at: first.definition(search.name),
        isDoubtful: true,
        message: `With the cluster's own two, searchdomains has more than ${isTooMany ? `${MOST_DOMAINS} domains` : `${LONGEST_SEARCH} characters`}`,
        help: `${stopsWith(isTooMany ? 'Too many search domains' : 'Search domains exceeded limit of 256 characters')} Shorten the list.`,
      };
    const servers = distinct(first, 'upstream_dns_servers').length;
    const strict = first.on('docker_dns_servers_strict');
    if (upstream && strict && servers + 1 > MOST_SERVERS)
      yield {
        causes: [upstream, strict],
        at: first.definition(upstream.name),
        isDoubtful: true,
        message: `upstream_dns_servers has ${count(servers, 'server')}, and with the cluster's own Docker takes ${MOST_SERVERS}`,
        help: `${stopsWith('Too many nameservers')} Shorten the list, or turn docker_dns_servers_strict off.`,
      };
  },
});
