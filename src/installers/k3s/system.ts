import { weakClaims } from '../../ansible/discovery/registry.js';
import { fragments } from '../../cluster/fragment.js';
import { upgraders } from '../../cluster/upgrade.js';
import type { Rule } from '../../core/rule.js';
import { components } from '../../kubernetes/components/index.js';
import type { System } from '../../repo/system.js';
import { supply } from '../../workspace/query.js';
import { componentsOf } from './components.js';
import { fragmentsOf, inventoryClusters, subjectsOf } from './models.js';
import type { Product } from './product.js';
import { sharedRules } from './rules/index.js';
import { signsOf } from './signs.js';
import { upgraderOf } from './upgrade.js';

export function defineSystem(product: Product, ownRules: readonly Rule[]): System {
  const { nodes, registries } = subjectsOf(product);
  return {
    name: product.name,
    installers: [product.name],
    isNumberedAsKubernetes: true,
    coverage: { [product.name]: product.coverage },
    rules: [...sharedRules.map((ruleFor) => ruleFor(product)), ...ownRules],
    supplies: [
      ...signsOf(product),
      supply(upgraders, () => [upgraderOf(product)]),
      supply(weakClaims, (db) =>
        db.get(inventoryClusters, product).map(({ inventory }) => ({ inventory, asInstallerSeesIt: inventory })),
      ),
      supply(fragments, (db) => fragmentsOf(db, product)),
      supply(components, (db) => db.get(nodes).flatMap(componentsOf)),
    ],
    reads: [registries],
  };
}
