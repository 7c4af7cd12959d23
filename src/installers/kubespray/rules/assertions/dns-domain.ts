import { isDnsName } from '../../../../core/names.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { stated } from './wording.js';

export default defineAssertion({
  id: 'kubespray/dns-domain',
  summary: "The cluster's DNS domain, which is cluster_name unless dns_domain is set, is one that kubeadm accepts.",
  example: withVariables('cluster_name: prod_eu', 'cluster_name: prod-eu'),
  *failures({ first }) {
    const domain = first.text(first.leavesAlone('dns_domain') ? 'cluster_name' : 'dns_domain');
    if (domain.known && !isDnsName(domain.value))
      yield {
        causes: [domain],
        isLasting: true,
        message: `${stated(domain)}, which cannot be the cluster's DNS domain`,
        help: 'kubeadm refuses its configuration: "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters". Use only those, "-" and ".", or give dns_domain its own value.',
      };
  },
});
