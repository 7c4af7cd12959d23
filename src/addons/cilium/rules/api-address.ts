import { attachedTo } from '../../../cluster/attachment.js';
import type { Cluster } from '../../../cluster/cluster.js';
import { certificateNames } from '../../../cluster/pools.js';
import { k3sServer } from '../../../cluster/rules/example.js';
import { contains, parseAddress, type AddressRange } from '../../../core/addresses.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { isKnown, type Known } from '../../../core/fact.js';
import { defineRule, type ExampleFiles } from '../../../core/rule.js';
import { chartValue } from '../../../kubernetes/helm/settings.js';
import { CHART, valuesWith } from '../examples.js';
import { installsInClusters } from '../install.js';

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|::1)$/;
const API_PORT = '6443';
const SYMPTOM = 'The agent stops with "Unable to contact k8s api-server", and the node stays NotReady.';

const hostOf = (endpoint: string): string =>
  endpoint
    .replace(/^\w+:\/\//, '')
    .replace(/:\d+\/?$/, '')
    .replace(/^\[|\]$/g, '');

function loopbackFault(
  { network: { localApi, apiEndpoint }, nodes }: Cluster,
  port: Known<string>,
): Diagnostic | undefined {
  if (!localApi?.known || localApi.value?.endsWith(`:${port.value}`)) return undefined;
  if (apiEndpoint.known && apiEndpoint.value.endsWith(`:${port.value}`) && port.value !== API_PORT) return undefined;
  const worker = nodes.find(({ roles }) => roles.includes('worker') && !roles.includes('control-plane'));
  if (port.value === API_PORT && !worker) return undefined;
  const where = port.value === API_PORT ? 'only control plane nodes listen' : 'nothing listens';
  return {
    at: port,
    message: `Cilium looks for the API on each node's own port ${port.value}, where ${where}`,
    help: `${SYMPTOM} ${localApi.value === null ? "Turn on the nodes' own proxy to the API, or use the cluster's endpoint." : `Each node has the API at ${localApi.value}.`}`,
    related: localApi.isDefault ? [] : [{ at: localApi, message: "the nodes' own proxy to the API" }],
    identity: 'port',
  };
}

/** Only where the files show every address of the API. */
function isStranger(cluster: Cluster, address: AddressRange): boolean {
  const { apiEndpoint, virtualAddresses, serviceRanges } = cluster.network;
  const { members, complete } = cluster.roles['control-plane'];
  const facts = [apiEndpoint, ...members.map(({ node }) => node.address)];
  const own = facts.filter(isKnown).flatMap(({ value }) => parseAddress(value) ?? parseAddress(hostOf(value)) ?? []);
  if (!complete || own.length < facts.length) return false;
  const named = attachedTo(cluster, certificateNames).flatMap(({ value }) => parseAddress(value) ?? []);
  const others = [...virtualAddresses, ...serviceRanges].map(({ value }) => value);
  return ![...own, ...named, ...others].some((range) => contains(range, address));
}

const onPort = (port: number): ExampleFiles =>
  valuesWith('k8sServiceHost: 127.0.0.1', `k8sServicePort: ${port}`, 'ipam:', '  mode: kubernetes');

export default defineRule({
  id: 'cilium/api-address',
  on: installsInClusters,
  severity: 'warning',
  summary: "Cilium's k8sServiceHost and k8sServicePort lead to the cluster's API.",
  example: {
    given: { ...CHART, ...k3sServer('flannel-backend: none', 'disable-network-policy: true') },
    wrong: onPort(7445),
    right: onPort(6444),
  },
  check({ cluster, install }, report) {
    const [host, port] = [chartValue(install, 'k8sServiceHost'), chartValue(install, 'k8sServicePort')];
    if (!host.known) return;
    const address = parseAddress(host.value);
    if (LOOPBACK.test(host.value)) {
      const fault = port.known && loopbackFault(cluster, port);
      if (fault) report(fault);
    } else if (address && isStranger(cluster, address))
      report({
        at: host,
        message: `Cilium's k8sServiceHost ${host.value} is neither the cluster's endpoint nor a control plane node`,
        help: `${SYMPTOM} Use the cluster's endpoint.`,
        related: [cluster.network.apiEndpoint].filter(isKnown).map((at) => ({ at, message: "the cluster's endpoint" })),
        identity: 'host',
      });
  },
});
