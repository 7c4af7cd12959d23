import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, keyNear, switchAt, textAt, textsAt } from '../../../core/settings.js';
import { entryAt, isEmpty, itemsAt, valueAt, type Value } from '../../../core/value.js';
import { quote } from '../../../core/wording.js';
import { interfaceWith } from '../example.js';
import { interfacesOf } from '../links.js';
import { machines } from '../projects.js';
import { refused } from './wording.js';

const EXCLUSIVE = [
  ['interface', 'deviceSelector'],
  ['bond', 'bridge'],
  ['bond.interfaces', 'bond.deviceSelectors'],
  ['cidr', 'addresses'],
] as const;

function isWritten(item: Value, path: string): boolean {
  const value = valueAt(item, ...path.split('.'));
  return !isEmpty(value) && value?.kind !== 'unknown';
}

export default defineRule({
  id: 'talos/interface',
  on: machines,
  severity: 'error',
  summary: 'Each network interface is picked in one way, and a member of a bond or bridge has no address.',
  example: {
    wrong: interfaceWith('deviceSelector: { physical: true }', 'dhcp: true'),
    right: interfaceWith('dhcp: true'),
  },
  check({ config, isLegible }, report) {
    const interfaces = interfacesOf(config);
    const members = interfaces.flatMap((item) => [
      ...textsAt(item, 'bond', 'interfaces'),
      ...textsAt(item, 'bridge', 'interfaces'),
    ]);
    for (const item of interfaces) {
      const name = textAt(item, 'interface')?.value ?? '';
      const fault = (at: Value, key: string, message: string, words: string): void => {
        report({ at: keyNear(at, ...key.split('.')), message, help: refused(words), identity: `${name} ${key}` });
      };
      for (const [one, other] of EXCLUSIVE)
        if (isWritten(item, one) && isWritten(item, other))
          fault(
            item,
            other,
            `An interface has both ${one} and ${other}, but may have only one`,
            'config sections are mutually exclusive',
          );
      if (isLegible && isUnsetAt(item, 'interface') && isUnsetAt(item, 'deviceSelector'))
        fault(
          item,
          'interface',
          'An interface has neither a name nor a deviceSelector',
          'required either config section to be set',
        );
      for (const route of itemsAt(item, 'routes'))
        if (isLegible && isUnsetAt(route, 'network') && isUnsetAt(route, 'gateway'))
          fault(
            route,
            'network',
            'A route has neither a network nor a gateway',
            'either network or gateway should be set',
          );
      const addressing = switchAt(item, 'dhcp')
        ? 'dhcp'
        : ['addresses', 'cidr', 'vip'].find((key) => isWritten(item, key));
      if (addressing && entryAt(item, addressing) && members.some(({ value }) => value === name))
        fault(
          item,
          addressing,
          `${quote(name)} is part of a bond or bridge, but has ${addressing} of its own`,
          "bonded/bridged interface shouldn't have any addressing methods configured",
        );
    }
  },
});
