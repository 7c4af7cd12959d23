import type { Diagnostic } from '../../../../core/diagnostic.js';
import type { Fact } from '../../../../core/fact.js';
import { defineRule } from '../../../../core/rule.js';
import { isEmpty, valueAt } from '../../../../core/value.js';
import { quote } from '../../../../core/wording.js';
import { kubesprayClusters } from '../../add-cluster.js';
import { balancerAddress } from '../../fragment/network.js';
import type { KubesprayCluster } from '../../model.js';
import type { Build } from '../../release/tables.js';
import { withVariables } from '../example.js';

const BALANCER = 'loadbalancer_apiserver';
const NAME = 'apiserver_loadbalancer_domain_name';
const MADE_UP = 'lb-apiserver.kubernetes.local';
const BY_ADDRESS = `${BALANCER}:\n  address: 10.0.0.10\n  port: 6443`;

const leavesHostsFile = (build: Build): boolean => !build.does('writes-etc-hosts');
const namesByAddress = (build: Build): boolean => build.does('names-balancer-by-address');

function withoutName({ first, release }: KubesprayCluster, at: Diagnostic['at']): Diagnostic | undefined {
  if (release.every((build) => leavesHostsFile(build) && !namesByAddress(build)))
    return {
      at,
      message: `${BALANCER} has no ${NAME}, so ${release.name} calls it ${MADE_UP}, which nothing resolves`,
      help: `This release no longer writes that name to /etc/hosts, and kubeadm fails with "no such host". Set ${NAME} to the address, or to a name in DNS.`,
      identity: 'made-up name',
    };
  const local = first.on('loadbalancer_apiserver_localhost');
  if (local && release.every(namesByAddress))
    return {
      at: local,
      message: `With ${local.name} on and no ${NAME}, every node looks for ${BALANCER} on localhost`,
      help: `Turn one of the two load balancers off, or set ${NAME}.`,
    };
  if (valueAt(first.written(BALANCER)?.value, 'address')) return undefined;
  return release.judge(
    {
      at,
      message: `${BALANCER} has no address, and ${NAME} is not set`,
      help: `Kubespray takes the API's name from one of them, and otherwise fails on an undefined ${NAME} or, before 2.30, uses ${MADE_UP}, which nothing resolves. Set either.`,
    },
    namesByAddress,
  );
}

/** Kubespray adds the scheme and the port itself. */
function withMoreThanHost(fact: Fact<string>): Diagnostic | undefined {
  if (!fact.known || !/\/|^[^:]+:\d+$/.test(fact.value)) return undefined;
  return {
    at: fact,
    message: `${fact.name} is ${quote(fact.value)}, but must be a bare address or name`,
    help: `It goes into the API's certificate and into https://HOST:PORT unchanged, and kubeadm refuses both. The port belongs in ${BALANCER}.port.`,
  };
}

export default defineRule({
  id: 'kubespray/api-balancer-name',
  on: kubesprayClusters,
  severity: 'warning',
  summary: "The API's load balancer has a name or an address that the nodes can use.",
  example: withVariables(BY_ADDRESS, `${BY_ADDRESS}\n${NAME}: 10.0.0.10`, '2.29.0'),
  check(cluster, report) {
    const { first, release } = cluster;
    const at = first.definition(BALANCER);
    if (!at || first.written(BALANCER)?.value.kind !== 'map') return;
    const fault = first.leavesAlone(NAME) && withoutName(cluster, at);
    if (fault) report(fault);

    const malformed = withMoreThanHost(balancerAddress(first)) ?? withMoreThanHost(first.text(NAME));
    if (malformed) report(malformed);

    const given = first.written(NAME);
    if (given && isEmpty(given.value))
      report({
        at: first.definition(NAME) ?? given,
        severity: 'error',
        message: `${NAME} is empty`,
        help: 'Kubespray still uses it, so the API endpoint has no host. Give it the name or the address of the load balancer.',
      });

    const name = first.text(NAME);
    if (!name.known || name.isDefault || !name.value.endsWith('.local') || !release.every(leavesHostsFile)) return;
    report({
      at: name,
      severity: 'notice',
      message: `${NAME} ${quote(name.value)} must resolve on every node, and Kubespray no longer sees to that`,
      help: 'Up to 2.28 it wrote the name to /etc/hosts. Put it in DNS, or use the address.',
    });
  },
});
