import { isDeepStrictEqual } from 'node:util';
import { insertAfter } from '../../../core/fix.js';
import { defineRule, type Rule } from '../../../core/rule.js';
import { textOf } from '../../../core/source-file.js';
import { isEmpty, isScalar, toPlain } from '../../../core/value.js';
import { subjectsOf } from '../models.js';
import { itemsOf, type Option } from '../node.js';
import type { Product } from '../product.js';
import { configExample } from './examples.js';

/** Lists that people build up, where a range or an address is meant to be replaced. */
const COLLECTS = /^(disable|tls-san|node-(label|taint))$|-(arg|extra-mount|extra-env)$/;

function namesIn({ value }: Option): string[] {
  return itemsOf(value).map((item) => (isScalar(item) ? String(item.value).replace(/=.*/s, '') : ''));
}

/** A drop-in that repeats any earlier item, or empties the list, replaces it on purpose. */
function seemsMeantToAdd(earlier: Option, later: Option): boolean {
  const kept = new Set(namesIn(later));
  return COLLECTS.test(later.name) && !isEmpty(later.value) && !namesIn(earlier).some((name) => kept.has(name));
}

export default (product: Product): Rule =>
  defineRule({
    id: `${product.name}/replaced-option`,
    on: subjectsOf(product).nodes,
    severity: 'warning',
    summary: `No ${product.title} option is overridden by a second one with the same name, in the same file or a drop-in.`,
    example: configExample(
      product,
      'tls-san: api.example.com\ntls-san: 10.0.0.10',
      'tls-san:\n  - api.example.com\n  - 10.0.0.10',
    ),
    check({ options, managed }, report) {
      const latest = new Map<string, Option>();
      for (const later of options.filter(({ isArgument }) => !isArgument)) {
        const earlier = latest.get(later.name);
        latest.set(later.name, later);
        if (!earlier || later.appends || isEmpty(earlier.value)) continue;
        const isRepeat = earlier.at.file === later.at.file && (!managed || later.at.file.derivation !== undefined);
        const isLost = isRepeat
          ? !isDeepStrictEqual(toPlain(earlier.value), toPlain(later.value))
          : !managed && seemsMeantToAdd(earlier, later);
        if (!isLost) continue;
        report({
          at: later.at,
          message: isRepeat
            ? `${later.name} is written twice, and this one replaces the first`
            : `${later.name} replaces the whole list of ${earlier.at.file.path}`,
          help: `${product.title} silently drops the earlier value. ${isRepeat ? 'Keep one key, with a list if it takes several values' : `To append, write "${later.name}+"`}.`,
          related: [{ at: earlier.at, message: 'this value is dropped' }],
          fix: !isRepeat && textOf(later.at) === later.name ? insertAfter(later.at, '+', 'unsafe') : undefined,
        });
      }
    },
  });
