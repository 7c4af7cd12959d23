import { isIPv4, isIPv6 } from 'node:net';
import ipaddr from 'ipaddr.js';

export type Family = 4 | 6;

/** Every address from `first` to `last`. A single address and a network are ranges too. */
export interface AddressRange {
  readonly family: Family;
  readonly first: bigint;
  readonly last: bigint;
  /** As written. */
  readonly text: string;
}

export interface Cidr extends AddressRange {
  readonly prefix: number;
  /** The text names an address inside the network, not its start. */
  readonly hasHostBits: boolean;
}

export const ADDRESS_BITS: Record<Family, number> = { 4: 32, 6: 128 };

/** One address. Leading zeros and short forms are refused, as Go and Python refuse them. */
export function parseAddress(text: string): AddressRange | undefined {
  if (isIPv4(text)) {
    const number = BigInt(text.split('.').reduce((sum, part) => sum * 256 + Number(part), 0));
    return { family: 4, first: number, last: number, text };
  }
  if (!text.includes(':') || text.includes('%') || !isIPv6(text)) return undefined;
  const number = ipaddr.IPv6.parse(text).parts.reduce((sum, part) => (sum << 16n) + BigInt(part), 0n);
  return { family: 6, first: number, last: number, text };
}

export function parseCidr(text: string): Cidr | undefined {
  const [, host = '', digits] = /^([^/]+)\/(\d{1,3})$/.exec(text) ?? [];
  const address = parseAddress(host);
  const prefix = Number(digits);
  if (!address || prefix > ADDRESS_BITS[address.family]) return undefined;
  const hostMask = (1n << BigInt(ADDRESS_BITS[address.family] - prefix)) - 1n;
  const first = address.first & ~hostMask;
  return { family: address.family, first, last: first | hostMask, text, prefix, hasHostBits: first !== address.first };
}

export function formatAddress(family: Family, number: bigint): string {
  const bytes = Buffer.from(number.toString(16).padStart(ADDRESS_BITS[family] / 4, '0'), 'hex');
  return ipaddr.fromByteArray([...bytes]).toString();
}

/** The network in its plain form, without host bits. */
export function formatCidr({ family, first, prefix }: Cidr): string {
  return `${formatAddress(family, first)}/${prefix}`;
}

export function overlaps(left: AddressRange, right: AddressRange): boolean {
  return left.family === right.family && left.first <= right.last && right.first <= left.last;
}

export function contains(outer: AddressRange, inner: AddressRange): boolean {
  return outer.family === inner.family && outer.first <= inner.first && inner.last <= outer.last;
}

export function sameRange(left: AddressRange, right: AddressRange): boolean {
  return contains(left, right) && contains(right, left);
}

/** Private, shared, benchmarking, documentation, loopback, link-local and reserved space. */
const NOT_PUBLIC = [
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '100.64.0.0/10',
  '198.18.0.0/15',
  '240.0.0.0/4',
  '192.0.2.0/24',
  '198.51.100.0/24',
  '203.0.113.0/24',
  '127.0.0.0/8',
  '169.254.0.0/16',
].flatMap((text) => parseCidr(text) ?? []);

/** Whether part of an IPv4 range belongs to someone on the internet. IPv6 is never judged: global addresses are normal there. */
export function isPublic(range: AddressRange): boolean {
  return range.family === 4 && !NOT_PUBLIC.some((block) => contains(block, range));
}

export const LAST_PORT = 65_535;

export function isPort(port: string | number): boolean {
  return /^\d+$/.test(String(port)) && Number(port) >= 1 && Number(port) <= LAST_PORT;
}
