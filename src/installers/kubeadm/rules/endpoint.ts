import { parseAddress, isPort } from '../../../core/addresses.js';
import type { Known } from '../../../core/fact.js';
import { replaceWithin } from '../../../core/fix.js';
import { isDnsName } from '../../../core/names.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { itemsAt, stringAt, valueAt } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { hostFault, isCertificateName, splitEndpoint } from '../../../kubernetes/components/index.js';
import { withoutLeadingZeros } from '../config.js';
import { clusterWith } from '../example.js';
import { kubeadmConfigs } from '../files.js';

const REFUSES = 'kubeadm refuses the file';
const SAMPLE_ADDRESS = '1.2.3.4';

function endpointFault(text: string, needsPort: boolean): string | undefined {
  const { host, port } = splitEndpoint(text);
  if (text.includes('://')) return 'it has a scheme';
  if (port === undefined ? needsPort : port !== '' && !isPort(port))
    return port === undefined ? 'it has no port' : 'its port is not a number from 1 to 65535';
  if (needsPort || parseAddress(host) || isDnsName(host)) return undefined;
  if (host === '') return 'it has no host';
  return isDnsName(host.toLowerCase())
    ? 'it has upper-case letters'
    : 'its host is neither an IP address nor a DNS name';
}

function checkEndpoint(endpoint: Known<string> | undefined, needsPort: boolean, report: Reporter): void {
  const fault = endpoint && endpointFault(endpoint.value, needsPort);
  if (!endpoint || fault === undefined) return;
  const failsLater = needsPort && splitEndpoint(endpoint.value).port !== undefined;
  const plain = endpoint.value.toLowerCase().replace(/^https?:\/\/|\/$/g, '');
  // A URL without a port means 443, and a bare name the API server's own port.
  const losesPort = endpoint.value.includes('://') && splitEndpoint(plain).port === undefined;
  report({
    at: endpoint,
    severity: failsLater ? 'warning' : 'error',
    message: `${endpoint.name} is not valid: ${fault}`,
    help: `${failsLater ? 'The node cannot reach the cluster' : REFUSES}. Write ${needsPort ? 'HOST:PORT' : 'HOST or HOST:PORT'}, such as api.corp.example:6443.`,
    fix:
      endpointFault(plain, needsPort) === undefined
        ? replaceWithin(endpoint, endpoint.value, plain, losesPort ? 'unsafe' : 'safe')
        : undefined,
  });
}

function checkAdvertised(address: Known<string> | undefined, report: Reporter): void {
  if (!address) return;
  const value = withoutLeadingZeros(address.value);
  if (value === SAMPLE_ADDRESS)
    report({
      at: address,
      severity: 'warning',
      message: `advertiseAddress is still ${SAMPLE_ADDRESS}, the placeholder of "kubeadm config print"`,
      help: `etcd cannot listen there, and kubeadm times out waiting for the control plane. Write this node's own address.`,
    });
  else if (!parseAddress(value) || /^127\.|^::1$/.test(value))
    report({
      at: address,
      severity: parseAddress(value) && !/^127\.0\.0\.1$|^::1$/.test(value) ? 'warning' : 'error',
      message: `advertiseAddress ${quote(value)} is ${parseAddress(value) ? 'a loopback address' : 'not an IP address'}`,
      help: `${REFUSES}. Write the address by which the other nodes reach this one, with no name, port or prefix length.`,
    });
}

export default defineRule({
  id: 'kubeadm/endpoint',
  on: kubeadmConfigs,
  severity: 'error',
  summary: 'The addresses of the API, and the names for its certificates, have the form that kubeadm requires.',
  example: {
    wrong: clusterWith('controlPlaneEndpoint: https://api.corp.example:6443'),
    right: clusterWith('controlPlaneEndpoint: api.corp.example:6443'),
  },
  check({ cluster, init, join }, report) {
    checkEndpoint(textAt(cluster, 'controlPlaneEndpoint'), false, report);
    checkEndpoint(textAt(join, 'discovery', 'bootstrapToken', 'apiServerEndpoint'), true, report);
    for (const node of [init, valueAt(join, 'controlPlane')])
      checkAdvertised(textAt(node, 'localAPIEndpoint', 'advertiseAddress'), report);
    const lists = [
      itemsAt(cluster, 'apiServer', 'certSANs'),
      itemsAt(cluster, 'etcd', 'local', 'serverCertSANs'),
      itemsAt(cluster, 'etcd', 'local', 'peerCertSANs'),
    ];
    for (const name of lists.flat()) {
      const text = name.kind === 'null' ? '' : stringAt(name)?.value;
      if (text === undefined || isCertificateName(text)) continue;
      const fault = text === '' ? 'it is empty' : (hostFault(text) ?? 'it has a character that DNS names do not have');
      report({
        at: name,
        // An item with no value is a placeholder.
        severity: name.kind === 'null' ? 'warning' : 'error',
        message: `${quote(text)} cannot be a name in a certificate: ${fault}`,
        help: `${REFUSES} ("altname is not a valid IP address, DNS label or a DNS label with subdomain wildcards"). Write the host alone.`,
      });
    }
  },
});
