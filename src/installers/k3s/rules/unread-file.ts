import { defineRule, type Rule } from '../../../core/rule.js';
import { subjectsOf } from '../models.js';
import type { Product } from '../product.js';

export default (product: Product): Rule => {
  const folder = `etc/rancher/${product.name}`;
  const text = 'write-kubeconfig-mode: "0640"\n';
  return defineRule({
    id: `${product.name}/unread-file`,
    on: subjectsOf(product).nodes,
    severity: 'warning',
    summary: `The file in /${folder} is called config.yaml.`,
    example: { wrong: { [`${folder}/config.yml`]: text }, right: { [`${folder}/config.yaml`]: text } },
    check({ at, complete }, report) {
      if (!complete || !at.file.path.endsWith(`${folder}/config.yml`)) return;
      report({
        at,
        message: `config.yml is never read: ${product.title} looks only for config.yaml`,
        help: `Unless --config names this file, ${product.title} silently starts with its defaults. Rename the file.`,
      });
    },
  });
};
