import { isIPv4, isIPv6 } from 'node:net';
import type { Value } from '../../../core/value.js';
import { giveUp } from '../budget.js';
import { asInteger, asText } from '../python.js';
import type { Result } from '../values.js';
import { taking, type Builtins } from './builtin.js';

// The address filters of ansible.utils, for well-formed IPv4.

interface Subnet {
  readonly address: number;
  readonly prefix: number;
  readonly network: number;
  readonly size: number;
}

function subnetOf(value: Value): Subnet {
  const [, text = '', length = '32'] = /^([\d.]{7,15})(?:\/([1-9]|[12]\d|3[0-2]))?$/.exec(asText(value)) ?? [];
  if (!isIPv4(text)) giveUp();
  const address = text.split('.').reduce((number, part) => number * 256 + Number(part), 0);
  const size = 2 ** (32 - Number(length));
  return { address, prefix: Number(length), network: address - (address % size), size };
}

function dotted(address: number): string {
  return address >>> 0 === address ? [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join('.') : giveUp();
}

function nth({ network, size }: Subnet, index: number): string {
  return size > 1 && index >= -size && index < size ? dotted(network + ((index + size) % size)) : giveUp();
}

const QUERIES = new Map<string, (subnet: Subnet) => Result>([
  ['address', ({ address, network, size }) => (size === 1 || address !== network ? dotted(address) : giveUp())],
  [
    'net',
    ({ address, network, size, prefix }) =>
      size > 1 && address === network ? `${dotted(network)}/${prefix}` : giveUp(),
  ],
  ['network', ({ network }) => dotted(network)],
  ['netmask', ({ size }) => dotted(2 ** 32 - size)],
  ['prefix', ({ prefix }) => prefix],
  ['size', ({ size }) => size],
]);

const ipaddr = taking('query', (_, input, query) => {
  const subnet = subnetOf(input);
  if (!query) return input;
  if (query.kind === 'string' && !/^-?\d+$/.test(query.value)) return (QUERIES.get(query.value) ?? giveUp())(subnet);
  return `${nth(subnet, query.kind === 'string' ? Number(query.value) : asInteger(query))}/${subnet.prefix}`;
});

const FILTERS: Builtins = {
  ipaddr,
  ipv4: ipaddr,
  nthhost: taking('query', (_, input, index) => nth(subnetOf(input), asInteger(index))),
  ipmath: taking('amount', (_, input, amount) => dotted(subnetOf(input).address + asInteger(amount))),
  ipwrap: taking('', (_, input) => {
    const text = asText(input);
    return isIPv6(text) ? `[${text}]` : /:|^[\d\s/]+$/.test(text) ? giveUp() : input;
  }),
};

export const ADDRESS_FILTERS: Builtins = Object.fromEntries(
  Object.entries(FILTERS).flatMap(([name, filter]) =>
    ['', 'ansible.utils.', 'ansible.netcommon.'].map((collection) => [collection + name, filter]),
  ),
);
