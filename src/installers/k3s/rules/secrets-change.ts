import { attachedTo } from '../../../cluster/attachment.js';
import { changes } from '../../../cluster/changes.js';
import type { Cluster } from '../../../cluster/cluster.js';
import { dangerOf } from '../../../cluster/danger.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { subjectsOf } from '../models.js';
import { isOn, passwordOf, placeOf, type NodeConfig } from '../node.js';
import type { Product } from '../product.js';
import { firstServer } from './examples.js';

function serverOf(cluster: Cluster, product: Product): NodeConfig | undefined {
  return attachedTo(cluster, subjectsOf(product).groups)[0]?.nodes.find(({ role }) => role === 'server');
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/secrets-change`,
    on: changes,
    severity: 'warning',
    summary: `A ${product.title} cluster keeps the token and the setting that its stored secrets are encrypted with.`,
    example: {
      before: firstServer(product, 'token: first-secret'),
      wrong: firstServer(product, 'token: second-secret'),
      right: firstServer(product, 'token: first-secret\ndebug: true'),
    },
    check(change, report) {
      const [before, after] = [serverOf(change.before, product), serverOf(change.after, product)];
      if (!before || !after) return;
      const [old, token] = [passwordOf(before), passwordOf(after)];
      // Never an error: a rotation ends with this very change.
      if (old.known && token.known && old.value !== token.value)
        report({
          at: token,
          message: 'The server token changes',
          help: `A running server then exits with "bootstrap data already found and encrypted with different token". Run "${product.name} token rotate" first.`,
        });
      // RKE2 encrypts by default.
      if (product.name === 'k3s' && isOn(before, 'secrets-encryption') && isOn(after, 'secrets-encryption') === false)
        report({
          at: placeOf(after, 'secrets-encryption'),
          severity: dangerOf(change),
          message: 'secrets-encryption is turned off',
          help: 'Stored Secrets become unreadable: "identity transformer tried to read encrypted data". Decrypt them first, with "k3s secrets-encrypt disable" and a re-encryption.',
        });
    },
  });
