import { parseAddress } from '../../../core/addresses.js';
import { groupBy } from '../../../core/collections.js';
import type { Diagnostic } from '../../../core/diagnostic.js';
import { isKnown } from '../../../core/fact.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { subjectsOf } from '../models.js';
import {
  isOn,
  isSet,
  joinTargetOf,
  knownParts,
  namesOf,
  partsOf,
  passwordOf,
  settingOf,
  isRealToken,
  type NodeConfig,
} from '../node.js';
import type { Product } from '../product.js';
import { firstServer, joining, nodeFile } from './examples.js';

/** A host name that is no machine's own. */
const BALANCER = /^([^.]*-)?(api|lb|vip|loadbalancer|haproxy)(-[a-z]+)?(\.|$)/;

/** One finding for each address, however many nodes use it. */
function* certificateFaults(servers: readonly NodeConfig[], nodes: readonly NodeConfig[]): Generator<Diagnostic> {
  const isSeen = (node: NodeConfig): boolean =>
    node.complete && ['tls-san', 'node-ip', 'node-name'].flatMap((name) => partsOf(node, name)).every(isKnown);
  if (!servers.every(isSeen) || servers.some((node) => isSet(node, 'tls-san-security'))) return;
  const names = new Set(servers.flatMap(namesOf));
  // A server that does not name itself may be the very host.
  const [allAddressed, allNamed] = ['node-ip', 'node-name'].map((option) =>
    servers.every((node) => isSet(node, option)),
  );
  for (const target of nodes.flatMap((node) => joinTargetOf(node) ?? [])) {
    const isListed = [target.value, target.value.replace(/\..*/, ''), target.value.replace(/^[^.]*/, '*')].some(
      (name) => names.has(name),
    );
    if (isListed || !(parseAddress(target.value) ? allAddressed : allNamed || BALANCER.test(target.value))) continue;
    names.add(target.value);
    yield {
      at: target,
      message: `${quote(target.value)} is neither a server's own address nor in any server's tls-san`,
      help: 'The certificate would not name it, and nodes fail to join with "x509: certificate is valid for ..., not ...". Add it to tls-san on every server.',
    };
  }
}

function* datastoreFaults(first: NodeConfig, servers: readonly NodeConfig[]): Generator<Diagnostic> {
  const joiner = servers.find((node) => node.roleCertain && isSet(node, 'server'));
  if (
    !joiner ||
    !first.product.needsClusterInit ||
    !first.productCertain ||
    isOn(first, 'cluster-init') !== false ||
    isSet(first, 'datastore-endpoint')
  )
    return;
  yield {
    at: first.at,
    message: `${quote(first.name)} has neither cluster-init nor datastore-endpoint, so no other server can join it`,
    help: 'It keeps its state in SQLite, and a joining server fails with "etcd disabled". Set cluster-init: true on the first server.',
    related: [{ at: joiner.at, message: 'this server joins it' }],
  };
}

/** Nodes that register at another one which cannot answer them. */
function* orderFaults(nodes: readonly NodeConfig[]): Generator<Diagnostic> {
  const claims = nodes.flatMap((node) =>
    ['node-ip', 'node-external-ip', 'node-name']
      .flatMap((option) => knownParts(node, option))
      .map(({ value }) => ({ name: value.toLowerCase(), node })),
  );
  const owners = groupBy(claims, ({ name }) => name);
  for (const node of nodes) {
    const target = joinTargetOf(node);
    const [through, other] = new Set(owners.get(target?.value ?? '')?.map((claim) => claim.node));
    if (!target || !through || other || through === node) continue;
    const related = [{ at: through.at, message: 'the node that it joins' }];
    if (through.role === 'agent' && through.roleCertain)
      yield {
        at: target,
        message: `${quote(node.name)} joins through ${quote(through.name)}, which is an agent`,
        help: 'Only servers register nodes, so it would retry forever with "failed to get CA certs". Name a server.',
        related,
        identity: `${node.name} through an agent`,
      };
    else if (node.role === 'server' && isOn(node, 'disable-etcd') === false && isOn(through, 'disable-etcd') === true)
      yield {
        at: target,
        message: `The etcd node ${quote(node.name)} joins through ${quote(through.name)}, which has disable-etcd`,
        help: 'That server cannot start until etcd is up, so after an outage each waits for the other. Point server at another etcd node.',
        related,
        identity: `${node.name} through a server without etcd`,
      };
  }
}

function* tokenFaults(first: NodeConfig, nodes: readonly NodeConfig[]): Generator<Diagnostic> {
  const expected = passwordOf(first);
  if (!expected.known) return;
  for (const node of nodes) {
    const token = passwordOf(node);
    const mayUseAgentToken =
      node.role !== 'server' && (isSet(first, 'agent-token') || isSet(first, 'agent-token-file'));
    // A bootstrap token is made on the running cluster.
    if (
      !token.known ||
      mayUseAgentToken ||
      /[a-z\d]{6}\.[a-z\d]{16}$/.test(token.value) ||
      token.value === expected.value
    )
      continue;
    yield {
      at: token,
      message: `The token differs from that of the first server, ${quote(first.name)}`,
      help: 'The node would be refused with "401 Unauthorized" or "not authorized". Give every node the same token.',
    };
  }
}

function* agentTokenFaults(first: NodeConfig, servers: readonly NodeConfig[]): Generator<Diagnostic> {
  const expected = settingOf(first, 'agent-token');
  for (const token of servers.map((node) => settingOf(node, 'agent-token')).filter(isKnown))
    if (expected.known && token.value !== expected.value && [token, expected].every(({ value }) => isRealToken(value)))
      yield {
        at: token,
        message: `The agent-token differs from that of the first server, ${quote(first.name)}`,
        help: 'Agents would be refused with "401 Unauthorized" by one server or the other. Give every server the same agent-token.',
        identity: 'agent-token',
      };
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/cannot-join`,
    on: subjectsOf(product).groups,
    severity: 'warning',
    summary: `The first ${product.title} server has the certificate name, the datastore and the token that joining nodes expect.`,
    example: {
      given: nodeFile(product, 'agent-1', joining(product, '10.0.0.10')),
      wrong: firstServer(product, 'tls-san: []'),
      right: firstServer(product, 'tls-san: [10.0.0.10]'),
    },
    check({ nodes, mayLackNodes }, report) {
      const [first] = nodes;
      for (const fault of orderFaults(nodes)) report(fault);
      if (!first || first.managed || first.role === 'agent' || isSet(first, 'server')) return;
      const servers = nodes.filter(({ role }) => role !== 'agent');
      for (const fault of [
        ...(mayLackNodes ? [] : certificateFaults(servers, nodes)),
        ...datastoreFaults(first, servers),
        ...tokenFaults(first, nodes),
        ...agentTokenFaults(first, servers),
      ])
        report(fault);
    },
  });
