import { parseAddress } from '../../../core/addresses.js';
import { isDnsName } from '../../../core/names.js';
import { defineRule } from '../../../core/rule.js';
import { textAt, textsAt } from '../../../core/settings.js';
import { entriesAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { splitEndpoint } from '../../../kubernetes/components/index.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

/** CoreDNS also takes a port, a transport, several servers in one item, or a file in the form of resolv.conf. */
function isResolver(text: string): boolean {
  return text.split(/\s+/).every((item) => {
    const server = item.replace(/^(dns|tls):\/\//, '');
    return /^[/$]/.test(server) || parseAddress(splitEndpoint(server).host) !== undefined;
  });
}

export default defineRule({
  id: 'rke/dns-setting',
  on: rkeConfigs,
  severity: 'warning',
  summary: "The cluster's DNS is given IP addresses for its servers, and a valid domain.",
  example: {
    wrong: clusterWith('dns:\n  upstreamnameservers: [ns1.corp.example]'),
    right: clusterWith('dns:\n  upstreamnameservers: [10.0.0.53]'),
  },
  check({ root }, report) {
    const dns = valueAt(root, 'dns');
    const stubs = [...entriesAt(dns, 'stubdomains').keys()].flatMap((domain) => textsAt(dns, 'stubdomains', domain));
    for (const server of [...textsAt(dns, 'upstreamnameservers'), ...stubs].filter(({ value }) => !isResolver(value)))
      report({
        at: server,
        message: `The name server ${quote(server.value)} is not an IP address`,
        help: 'CoreDNS exits with "not an IP address or file", and no pod resolves a name. Write each address as its own item.',
      });
    const cache = textAt(dns, 'nodelocal', 'ip_address');
    if (cache && !parseAddress(cache.value) && !cache.value.startsWith('$'))
      report({
        at: cache,
        message: `nodelocal.ip_address ${quote(cache.value)} is not an IP address`,
        help: 'The kubelets give it to every pod as its name server. Write one link-local address, such as 169.254.20.10.',
      });
    const domain = textAt(root, 'services', 'kubelet', 'cluster_domain');
    if (
      domain &&
      !isDnsName(domain.value.toLowerCase().replace(/\.$/, '').replaceAll('_', '-')) &&
      !domain.value.includes('$')
    )
      report({
        at: domain,
        message: `cluster_domain ${quote(domain.value)} is not a DNS name`,
        help: 'The names of Services end in it, so none of them resolves. Write a name such as cluster.local.',
      });
  },
});
