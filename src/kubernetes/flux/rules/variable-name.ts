import { memoize } from '../../../core/collections.js';
import { replaceWithin } from '../../../core/fix.js';
import { defineRule } from '../../../core/rule.js';
import { entriesAt, valueAt, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { configMapWith } from '../../examples.js';
import { namespaceNamed, shopWithPostBuild } from '../examples.js';
import { fluxDeliveries } from '../subjects.js';

const badlyNamedIn = memoize((mapping: Value) =>
  [...entriesAt(mapping)].filter(([name]) => !/^[A-Za-z_]\w*$/.test(name) && !name.includes('$')),
);

export default defineRule({
  id: 'flux/variable-name',
  on: fluxDeliveries,
  severity: 'error',
  summary: 'The name of a Flux variable has only letters, digits and underscores.',
  example: {
    given: {
      ...shopWithPostBuild('substituteFrom:', '  - { kind: ConfigMap, name: settings }'),
      'apps/shop/namespace.yaml': namespaceNamed('shop'),
    },
    wrong: { 'clusters/prod/settings.yaml': configMapWith('settings', ['time-zone: UTC'], 'flux-system') },
    right: { 'clusters/prod/settings.yaml': configMapWith('settings', ['time_zone: UTC'], 'flux-system') },
  },
  check({ owner, variableSources }, report) {
    const mappings = [
      ...variableSources.flatMap(({ object }) => [valueAt(object?.root, 'data'), valueAt(object?.root, 'stringData')]),
      valueAt(owner.root, 'spec', 'postBuild', 'substitute'),
    ].filter((mapping) => mapping !== undefined);
    for (const [name, { key }] of [...new Set(mappings)].flatMap(badlyNamedIn)) {
      report({
        at: key,
        message: `${quote(name)} is not a valid name for a Flux variable`,
        help: 'Every Kustomization that takes variables from here would fail with "var name is invalid", even if nothing reads this one. Use letters, digits and underscores, and do not start with a digit.',
        fix: /^\d/.test(name) ? undefined : replaceWithin(key, name, name.replace(/\W/g, '_'), 'unsafe'),
        identity: name,
      });
    }
  },
});
