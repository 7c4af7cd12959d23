import { groupBy } from '../../../core/collections.js';
import { defineRule } from '../../../core/rule.js';
import { isSecretName } from '../../../core/secrets.js';
import { quote } from '../../../core/wording.js';
import { inventories } from '../../discovery/registry.js';
import type { Definition } from '../../inventory.js';
import { detailsOf } from '../../resolved.js';
import { changing, INI } from '../example.js';

const OWN_NAME = /^(?:\w+_)?(?:hostname|fqdn|node_?name)$/;
const OWN_NUMBER = /(?:^|_)(?:(?:server|broker|node|router)_?id|myid|vmid|mac|mac_?address)$/;
const POINTS_ELSEWHERE =
  /master|primary|leader|peer|parent|upstream|backup|server|proxy|remote|target|source|db|database/;

const textIn = ({ value }: Definition): string | undefined =>
  value.kind === 'number' || (value.kind === 'string' && !/\{\{|^$/.test(value.value))
    ? String(value.value)
    : undefined;

/** Whether the value has its host's short name as a word. */
function namesOwner(definition: Definition): boolean {
  const [short = ''] = (definition.owner ?? '').split('.');
  return !/^\d*$/.test(short) && (textIn(definition) ?? '').split(/[^\w-]/).includes(short);
}

export default defineRule({
  id: 'ansible/copied-host-value',
  on: inventories,
  severity: 'warning',
  summary: "A name or number that is each host's own is not on a second host.",
  example: changing(
    INI,
    '[web]\nweb1 node_name=web1\nweb2 node_name=web1\n',
    '[web]\nweb1 node_name=web1\nweb2 node_name=web2\n',
  ),
  check(inventory, report) {
    const own: Definition[] = [];
    for (const each of detailsOf(inventory).allDefinitions())
      if (each.layer.includes('host') && !each.name.startsWith('ansible_')) own.push(each);
    for (const [name, all] of groupBy(own, (each) => each.name)) {
      const repeats = [...groupBy(all, textIn).values()].filter(({ length }) => length > 1);
      const [pair] = repeats;
      if (repeats.length !== 1 || pair?.length !== 2 || isSecretName(name)) continue;
      const [original, copy] = pair.toSorted((left, right) => Number(namesOwner(right)) - Number(namesOwner(left)));
      if (!original || !copy || original.owner === copy.owner || original.value === copy.value) continue;
      const others = all.filter((each) => !pair.includes(each));
      const isName = OWN_NAME.test(name) ? others.every(namesOwner) : others.length >= 3 && others.every(namesOwner);
      const isCopiedName = isName && namesOwner(original) && !namesOwner(copy) && !POINTS_ELSEWHERE.test(name);
      if (!isCopiedName && !(OWN_NUMBER.test(name) && others.length >= 1 && arePeers(original, copy))) continue;
      report({
        at: copy.value,
        identity: `${name} ${copy.owner ?? ''}`,
        message: `${quote(copy.owner ?? '')} has the same ${name} as ${quote(original.owner ?? '')}`,
        help: 'This variable seems to identify one host. If it was copied and not edited, the two will clash. Give this host its own value.',
        related: [{ at: original.value, message: `the value of ${quote(original.owner ?? '')}` }],
      });
    }

    /** Hosts in other groups may be in another cluster, which counts from the start again. */
    function arePeers(...pair: readonly Definition[]): boolean {
      const [left, right] = pair.map(({ owner = '' }) => inventory.hosts.get(owner));
      return !!left && !!right && inventory.groupsOf(left) === inventory.groupsOf(right);
    }
  },
});
