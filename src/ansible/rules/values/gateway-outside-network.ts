import { contains, formatCidr, isPublic, parseAddress, parseCidr, type Cidr } from '../../../core/addresses.js';
import { defineRule } from '../../../core/rule.js';
import { stringAt, valueAt, walk, type MapValue, type Value } from '../../../core/value.js';
import { defineQuery } from '../../../workspace/query.js';
import { listed } from '../../playbooks/actions.js';
import { changing, GROUP_VARS } from '../example.js';
import { namedValues, variablesDocuments } from './variables.js';

const GATEWAY = /^(.*?)(?:default_)?(?:gateway4?|gw4?)$/;
const ADDRESS = /^(?:ip4?|ipv4|ip_?addr(?:ess)?|addr|address(?:es)?|cidr|subnet|network)$/;
/** The gateway of a route lies outside its destination. */
const ROUTING = /route|on.?link|pointopoint|^(?:to|dest|destination|via|metric)$/i;

const mappings = defineQuery('mappings with a gateway', (db) => {
  const found = new Set(db.get(variablesDocuments));
  for (const { name, value: root } of db.get(namedValues))
    walk(root, (value, entry) => {
      if (value.kind === 'map' && !ROUTING.test(String(entry?.key.value ?? name))) found.add(value);
    });
  return [[...found]];
});

function prefixLength(map: MapValue, owner: string): number | undefined {
  const written = ['netmask', 'mask', 'prefix'].map((key) => valueAt(map, owner + key)).find(Boolean);
  if (written?.kind === 'number') return written.value;
  const mask = parseAddress(stringAt(written)?.value ?? '');
  return mask?.first.toString(2).replace(/0+$/, '').length;
}

/** The networks beside a gateway, or nothing if one of them cannot be read. */
function networksOf(map: MapValue, owner: string): { at: Value; cidr: Cidr }[] {
  const length = prefixLength(map, owner);
  const written = [...map.entries].flatMap(([key, { value }]) =>
    key.startsWith(owner) && ADDRESS.test(key.slice(owner.length)) ? listed(value) : [],
  );
  const networks = written.flatMap((at) => {
    const text = stringAt(at)?.value ?? '';
    const cidr = parseCidr(text) ?? parseCidr(`${text}/${length ?? ''}`);
    return cidr ? [{ at, cidr }] : [];
  });
  return written.some((at) => stringAt(at)?.value.includes('{{'))
    ? []
    : networks.filter(({ cidr }) => cidr.family === 4);
}

export default defineRule({
  id: 'ansible/gateway-outside-network',
  on: mappings,
  severity: 'warning',
  summary: 'A gateway lies in the network of the address beside it.',
  example: changing(
    GROUP_VARS,
    'lan_subnet: 10.0.0.0/24\nlan_gateway: 10.0.1.1\n',
    'lan_subnet: 10.0.0.0/24\nlan_gateway: 10.0.0.1\n',
  ),
  check(maps, report) {
    for (const map of maps)
      for (const [key, { value }] of map.entries) {
        const gateway = value.kind === 'string' && /g(?:atewa|w)/.test(key) ? parseAddress(value.value) : undefined;
        const owner = gateway && GATEWAY.exec(key)?.[1];
        // Hosting providers give public addresses a gateway elsewhere.
        if (owner === undefined || gateway?.family !== 4 || isPublic(gateway)) continue;
        if ([...map.entries.keys()].some((other) => other.startsWith(owner) && ROUTING.test(other))) continue;
        const networks = networksOf(map, owner);
        const [first] = networks;
        const isExcused = ({ cidr }: { cidr: Cidr }): boolean =>
          contains(cidr, gateway) || cidr.prefix > 30 || cidr.prefix === 0 || isPublic(cidr);
        if (!first || networks.some(isExcused)) continue;
        report({
          at: value,
          identity: `${key} ${gateway.text}`,
          message: `The gateway ${gateway.text} is outside the network ${formatCidr(first.cidr)}`,
          help: 'The host cannot reach it, so adding the route fails with "Nexthop has invalid gateway". Correct the gateway, the address or its prefix.',
          related: [{ at: first.at, message: 'the network' }],
        });
      }
  },
});
