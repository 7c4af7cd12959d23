import { defineRule, type Rule } from '../../../core/rule.js';
import { quote } from '../../../core/wording.js';
import { subjectsOf } from '../models.js';
import { roleNamed } from '../node-files.js';
import { isSet, knownParts, type NodeConfig } from '../node.js';
import type { Product } from '../product.js';
import { firstServer, joining, nodeFile } from './examples.js';

const EVERY_CLUSTER_HAS = /^(localhost|127\..*|::1|0\.0\.0\.0|kubernetes(\..*)?|(.*\.)?cluster\.local)$/;
const SHARED = 'tls-san: [api.example.com]';

/** What shows that a file is for one machine, and not one of several variants. */
function machineOf(node: NodeConfig): string | undefined {
  const [own] = ['node-ip', 'node-name'].flatMap((name) => knownParts(node, name));
  return own?.value ?? (roleNamed(node.name) && /\d$/.test(node.name) ? node.name : undefined);
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/separate-clusters`,
    on: subjectsOf(product).neighbours,
    severity: 'warning',
    summary: `Of the ${product.title} servers behind one address, all but the first join another.`,
    example: {
      given: firstServer(product, SHARED),
      wrong: nodeFile(product, 'server-2', SHARED),
      right: nodeFile(product, 'server-2', `${SHARED}\n${joining(product, 'api.example.com')}`),
    },
    check(nodes, report) {
      const firstWith = new Map<string, NodeConfig>();
      for (const node of nodes) {
        const machine = machineOf(node);
        const startsCluster = node.complete && !isSet(node, 'server') && !isSet(node, 'datastore-endpoint');
        if (node.role !== 'server' || !startsCluster || machine === undefined) continue;
        const names = knownParts(node, 'tls-san').filter(({ value }) => !EVERY_CLUSTER_HAS.test(value));
        const shared = names.find(({ value }) => firstWith.has(value));
        const first = shared && firstWith.get(shared.value);
        for (const { value } of first ? [] : names) firstWith.set(value, node);
        if (!first || machineOf(first) === machine) continue;
        report({
          at: node.options.find(({ name }) => name === 'cluster-init')?.at ?? node.at,
          message: `${quote(node.name)} has no server to join, so it starts a second cluster beside ${quote(first.name)}, though both answer to ${quote(shared.value)}`,
          help: `Each would have a datastore and a CA of its own, and clients fail with "certificate signed by unknown authority". Add server: https://HOST:${product.joinPort} on all but the first.`,
          related: [{ at: first.at, message: 'the first server' }],
        });
      }
    },
  });
