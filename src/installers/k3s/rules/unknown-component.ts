import { replaceWithin } from '../../../core/fix.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { didYouMean } from '../../../core/suggest.js';
import { quote } from '../../../core/wording.js';
import { subjectsOf } from '../models.js';
import { knownParts, settingOf } from '../node.js';
import type { Product } from '../product.js';
import { configExample } from './examples.js';

const NICKNAMES = new Map([
  ['local-path', 'local-storage'],
  ['local-path-provisioner', 'local-storage'],
  ['klipper-lb', 'servicelb'],
  ['nginx-ingress', 'ingress-nginx'],
  ['rke2-nginx-ingress', 'ingress-nginx'],
]);

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/unknown-component`,
    on: subjectsOf(product).nodes,
    severity: 'warning',
    summary: `Each name in disable is a valid ${product.title} component.`,
    example: configExample(
      product,
      'disable:\n  - metric-server',
      `disable:\n  - ${product.packaged.find((name) => name.endsWith('metrics-server')) ?? ''}`,
    ),
    check(node, report) {
      for (const item of node.productCertain ? knownParts(node, 'disable') : []) {
        if (product.packaged.includes(item.value)) continue;
        const [option, value] = new Map(Object.entries(product.switchedOffBy)).get(item.value) ?? [];
        if (option !== undefined) {
          const setting = settingOf(node, option, '');
          if (setting.known && setting.value !== value)
            report({
              at: item,
              message: `${item.value} is not turned off by disable`,
              help: `The name is silently ignored, and the component still runs. Set ${option}: ${value ?? ''}.`,
            });
          continue;
        }
        // Any manifest of the owner's can be disabled by its name too, so only a near miss is a fault.
        const name = NICKNAMES.get(item.value) ?? item.value;
        const meant = [name, `${product.name}-${name}`]
          .map((each) => (product.packaged.includes(each) ? each : didYouMean(each, product.packaged)))
          .find(Boolean);
        if (meant === undefined) continue;
        report({
          at: item,
          message: `${product.title} has no component ${quote(item.value)} to disable; did you mean ${quote(meant)}?`,
          help: `The name is silently ignored, and ${meant} is still deployed. Correct it.`,
          fix: replaceWithin(item, item.value, meant, 'unsafe'),
        });
      }
    },
  });
