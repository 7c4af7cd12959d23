import type { Span } from '../../../core/source-file.js';
import { didYouMean } from '../../../core/suggest.js';
import type { Expression } from '../../../formats/jinja/index.js';
import { defineQuery } from '../../../workspace/query.js';
import { variableCatalogue } from '../../variables/catalogue.js';
import { parsedTexts } from '../jinja/texts.js';

/** A read of a key that a fact has on no host. */
export interface FactKey {
  readonly at: Span;
  /** The expression before the key, as written. */
  readonly holder: string;
  readonly name: string;
  readonly type: 'a list' | 'text' | undefined;
  readonly meant: string | undefined;
}

const INTERFACE = String.raw`(?:(?:eth|en[opsx]|em|bond|br|wlan|wlp|wg|tun|docker|vlan)\d\w*|lo)`;
const LISTS = new RegExp(
  String.raw`^(?:all_ipv[46]_addresses|interfaces|mounts|processor|dns\.(?:nameservers|search)|${INTERFACE}\.(?:ipv6|ipv4_secondaries))$`,
);
const TEXTS =
  /^(?:hostname|fqdn|domain|nodename|architecture|kernel|os_family|distribution(?:_release|_version|_major_version)?|default_ipv[46]\.address|user_(?:id|dir))$/;
const ADDRESS = 'address broadcast netmask network prefix';
/** Other systems and releases add keys, so only a near miss or a common guess is a mistake. */
const MAPPINGS: readonly { fact: RegExp; keys: string; guesses: Readonly<Record<string, string>> }[] = [
  {
    fact: /^default_ipv[46]$/,
    keys: `${ADDRESS} alias device gateway interface macaddress mtu scope type`,
    guesses: { addr: 'address', ip: 'address', mac: 'macaddress', mask: 'netmask', ipv4: 'address' },
  },
  {
    fact: new RegExp(`^${INTERFACE}$`),
    keys: 'ipv4 ipv6 ipv4_secondaries macaddress perm_macaddress device active mtu type',
    guesses: { address: 'ipv4.address', netmask: 'ipv4.netmask', network: 'ipv4.network', mac: 'macaddress' },
  },
  { fact: new RegExp(String.raw`^${INTERFACE}\.ipv4$`), keys: ADDRESS, guesses: { addr: 'address', ip: 'address' } },
  {
    fact: /^date_time$/,
    keys: 'date day epoch epoch_int hour iso8601 iso8601_basic iso8601_basic_short iso8601_micro minute month second time tz tz_dst tz_offset weekday weekday_number weeknumber year',
    guesses: { timestamp: 'epoch', iso: 'iso8601', timezone: 'tz' },
  },
  { fact: /^lsb$/, keys: 'codename description id major_release release', guesses: { version: 'release' } },
  { fact: /^dns$/, keys: 'nameservers domain search sortlist options', guesses: {} },
];

function keyOf(node: Expression): string | undefined {
  return node.type === 'member' && node.key.type === 'constant' && typeof node.key.value === 'string'
    ? node.key.value
    : undefined;
}

/** `eth0.ipv6` for `ansible_eth0.ipv6`, `ansible_facts.eth0.ipv6` or `hostvars[host].ansible_eth0.ipv6`. */
function factPath(node: Expression): string[] | undefined {
  const isOfHost =
    node.type === 'member' && node.of.type === 'member' && node.of.of.type === 'name' && node.of.of.name === 'hostvars';
  const name = node.type === 'name' ? node.name : keyOf(node);
  if (name === undefined) return undefined;
  if (node.type !== 'member' || isOfHost)
    return name === 'ansible_facts' ? [] : name.startsWith('ansible_') ? [name.slice('ansible_'.length)] : undefined;
  const above = factPath(node.of);
  return above && [...above, name];
}

function meantIn(fact: string, name: string): string | undefined {
  const mapping = MAPPINGS.find((each) => each.fact.test(fact));
  if (!mapping) return undefined;
  const keys = mapping.keys.split(' ');
  if (keys.includes(name)) return undefined;
  return Object.hasOwn(mapping.guesses, name) ? mapping.guesses[name] : didYouMean(name, keys, name.length > 4 ? 1 : 0);
}

export const factKeys = defineQuery('keys that facts lack', (db) =>
  db.get(parsedTexts).flatMap(({ template: { text }, expressions, locate }): FactKey[] => {
    if (!text.includes('ansible_')) return [];
    return expressions.flatMap((node) => {
      const name = keyOf(node);
      const path = node.type === 'member' && name !== undefined ? factPath(node.of) : undefined;
      if (node.type !== 'member' || name === undefined || !path?.[0] || /^\d+$/.test(name)) return [];
      const fact = path.join('.');
      const type = LISTS.test(fact) ? 'a list' : TEXTS.test(fact) ? 'text' : undefined;
      const meant = meantIn(fact, name);
      if (type === undefined && meant === undefined) return [];
      const isMethod = expressions.some((each) => each.type === 'call' && each.callee === node);
      if (isMethod || db.get(variableCatalogue).isSetAnywhere(`ansible_${path[0]}`)) return [];
      return [{ at: locate(node.key), holder: text.slice(node.of.start, node.of.end), name, type, meant }];
    });
  }),
);
