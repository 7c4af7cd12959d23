import type { Diagnostic } from '../../../core/diagnostic.js';
import { isKnown, type Known } from '../../../core/fact.js';
import { literalSecret } from '../../../core/literal-secret.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { subjectsOf } from '../models.js';
import { settingOf, isRealToken } from '../node.js';
import type { Product } from '../product.js';
import { configExample } from './examples.js';

function tokenFinding(token: Known<string>): (Diagnostic & { help: string }) | undefined {
  // The value of a template is not what is written.
  if (!isRealToken(token.value) || !textOf(token.at).includes(token.value)) return undefined;
  return {
    at: token,
    message: `${token.name} ${token.value === 'changeme!' ? "still has the sample's value" : 'is written in plain text'}`,
    help: 'With it, they can join a server to the cluster, and so read every Secret. Change it, and keep it in a token file, the environment or Ansible Vault.',
  };
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/literal-token`,
    on: subjectsOf(product).groups,
    severity: 'warning',
    summary: `The join token of a ${product.title} cluster is not in the repository.`,
    example: configExample(product, 'token: x7kq2mz9vt4bx7kq2mz9v', `token-file: /etc/rancher/${product.name}/token`),
    check({ nodes }, report) {
      const tokens = nodes.flatMap((node) => ['token', 'agent-token'].map((name) => settingOf(node, name)));
      // The hosts of an inventory share one definition.
      const distinct = new Map(
        tokens.filter(isKnown).map((token) => [`${token.at.file.path}:${token.at.start}`, token]),
      );
      const [first, ...others] = [...distinct.values()].flatMap((token) => tokenFinding(token) ?? []);
      const texts = [...distinct.values()].map(({ value }) => value);
      if (first)
        report(literalSecret(texts, { ...first, related: others.map(({ at }) => ({ at, message: 'and here' })) }));
    },
  });
