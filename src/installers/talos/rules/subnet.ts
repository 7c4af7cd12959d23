import { contains, parseAddress, parseCidr, type AddressRange } from '../../../core/addresses.js';
import type { Known } from '../../../core/fact.js';
import { defineRule, type Reporter } from '../../../core/rule.js';
import { textAt } from '../../../core/settings.js';
import { holdsUnknown } from '../../../core/unknowns.js';
import { listOf, quote } from '../../../core/wording.js';
import { settingOf, textsOf } from '../config/config.js';
import { interfaceWith } from '../example.js';
import { linksOf, ownAddresses, subnetsOf, type Link } from '../links.js';
import type { Machine } from '../machine.js';
import { machines } from '../projects.js';

const FILTERS = [
  ['machine.kubelet.nodeIP.validSubnets', 'The kubelet is never started ("no suitable node IP found").'],
  ['KubeNodeConfig.nodeIP.validSubnets', 'The kubelet is never started ("no suitable node IP found").'],
  ['cluster.etcd.advertisedSubnets', 'etcd finds no address to advertise, and does not start.'],
] as const;

function checkLink(link: Link, report: Reporter): void {
  const direct = link.routes
    .filter((route) => !textAt(route, 'gateway'))
    .flatMap((route) => parseCidr((textAt(route, 'network') ?? textAt(route, 'destination'))?.value ?? '') ?? []);
  const judge = (setting: Known<string>, what: string, help: string): void => {
    const address = parseAddress(setting.value);
    const subnets = subnetsOf(link).filter(({ family }) => family === address?.family);
    // Clouds hand out single addresses, with a gateway outside them.
    if (
      !address ||
      subnets.length === 0 ||
      subnets.some(({ first, last }) => first === last) ||
      /^(?:fe80|169\.254)/i.test(address.text)
    )
      return;
    if ([...subnets, ...direct].some((subnet) => contains(subnet, address))) return;
    const message = `The ${what} ${quote(setting.value)} is outside the subnet of its interface`;
    report({
      at: setting,
      message,
      help,
      related: link.addresses.slice(0, 1).map((at) => ({ at, message: 'the address' })),
      identity: `${what} ${setting.value}`,
    });
  };
  for (const gateway of link.routes.flatMap((route) => textAt(route, 'gateway') ?? []))
    judge(
      gateway,
      'gateway',
      'The route cannot be added ("network is unreachable"), so the node is cut off. Check the gateway and the prefix length.',
    );
  for (const vip of link.virtual)
    judge(vip, 'virtual IP', "It is announced by ARP, so only the control planes' own subnet can reach it.");
}

/** Only where every address of the node is written: a DHCP lease or an extension may give it another. */
function checkFilters({ config, connection, role, isWhole }: Machine, report: Reporter): void {
  const own = ownAddresses(config).map(({ value }) => value);
  const reached = parseAddress(connection?.value ?? '');
  if (!isWhole || own.length === 0 || linksOf(config).some(({ isDynamic, isVirtual }) => isDynamic || isVirtual))
    return;
  for (const [path, symptom] of FILTERS) {
    const filters = textsOf(config, `${path}.*`).filter(({ value }) => !value.startsWith('!'));
    const ranges = filters.map(({ value }) => parseCidr(value) ?? parseAddress(value));
    const isOutside = (range: AddressRange | undefined): boolean =>
      range !== undefined &&
      !/^(?:100\.|fd)/.test(range.text) &&
      ![...own, ...(reached ? [reached] : [])].some((address) => contains(range, address));
    if (
      !filters[0] ||
      holdsUnknown(settingOf(config, path)) ||
      !ranges.every(isOutside) ||
      (role === 'worker' && path.includes('etcd'))
    )
      continue;
    const message = `A node has no address in ${listOf(
      filters.map(({ value }) => quote(value)),
      'or',
    )}, which ${filters[0].name} demands`;
    report({ at: filters[0], message, help: symptom, identity: path });
  }
}

export default defineRule({
  id: 'talos/subnet',
  on: machines,
  severity: 'warning',
  summary: "A node's gateway, virtual IP and address filters agree with its addresses.",
  example: {
    wrong: interfaceWith('addresses: [10.0.0.11/24]', 'routes: [{ network: 0.0.0.0/0, gateway: 10.0.1.1 }]'),
    right: interfaceWith('addresses: [10.0.0.11/24]', 'routes: [{ network: 0.0.0.0/0, gateway: 10.0.0.1 }]'),
  },
  check(machine, report) {
    for (const link of linksOf(machine.config).filter(({ isDynamic, isVirtual }) => !isDynamic && !isVirtual))
      checkLink(link, report);
    checkFilters(machine, report);
  },
});
