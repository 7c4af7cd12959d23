import { contains, formatAddress } from '../../core/addresses.js';
import { replaceWithin } from '../../core/fix.js';
import { defineRule } from '../../core/rule.js';
import { clusters } from '../assemble.js';
import { reporterFor } from '../consequences.js';
import { named } from '../describe.js';
import { oneNode } from './example.js';

const CUSTOMARY_OFFSET = 10n;
/** A cache on each node listens on a link-local address on purpose. */
const LINK_LOCAL = /^(169\.254\.|fe80:)/i;

export default defineRule({
  id: 'cluster/dns-address',
  on: clusters,
  severity: 'warning',
  summary: 'The cluster DNS address is a free address of the service range.',
  example: {
    wrong: oneNode('services:\n  kubelet:\n    cluster_dns_server: 10.43.0.1\n'),
    right: oneNode('services:\n  kubelet:\n    cluster_dns_server: 10.43.0.10\n'),
  },
  check({ network: { dnsAddress: dns, serviceRanges }, consequences }, report) {
    if (!dns.known || LINK_LOCAL.test(dns.value.text)) return;
    const services = serviceRanges.find(({ value }) => value.family === dns.value.family);
    if (!services) return;
    const offset = dns.value.first - services.value.first;
    if (contains(services.value, dns.value) && offset > 1n) return;

    const customary = formatAddress(services.value.family, services.value.first + CUSTOMARY_OFFSET);
    const [fault, effect] =
      offset === 1n
        ? [
            `is the address of the "kubernetes" Service, the first of ${named(services)}`,
            'provided IP is already allocated',
          ]
        : [
            offset === 0n ? `is the network address of ${named(services)}` : `lies outside ${named(services)}`,
            'provided IP is not in the valid range',
          ];
    reporterFor(
      'dns-address',
      consequences,
      report,
    )({
      at: dns.isDefault ? services : dns,
      message: `${named(dns)} ${fault}`,
      help: `The DNS Service cannot have that address ("${effect}"), so pods resolve no names. Set ${dns.name} to a free address of the range, usually ${customary}.`,
      related: dns.isDefault || services.isDefault ? [] : [{ at: services, message: 'the service range' }],
      fix: dns.isDefault ? undefined : replaceWithin(dns, dns.value.text, customary, 'unsafe'),
    });
  },
});
