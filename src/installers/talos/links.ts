import { parseAddress, parseCidr, type AddressRange, type Cidr } from '../../core/addresses.js';
import { isKnown, mapFact, type Known } from '../../core/fact.js';
import { switchAt, textAt, textsAt } from '../../core/settings.js';
import { holdsUnknown } from '../../core/unknowns.js';
import { itemsAt, valueAt, type Value } from '../../core/value.js';
import { textsOf, valuesAt, type Config } from './config/config.js';

export const LINK_KINDS = ['LinkConfig', 'BondConfig', 'BridgeConfig', 'VLANConfig'];

/** An interface or a VLAN of a machine, in either form. */
export interface Link {
  readonly addresses: readonly Known<string>[];
  readonly routes: readonly Value[];
  readonly virtual: readonly Known<string>[];
  /** It may have addresses that are not written here. */
  readonly isDynamic: boolean;
  /** It is no way to the other nodes: loopback, dummy or WireGuard. */
  readonly isVirtual: boolean;
}

/** Those of `machine.network.interfaces` that Talos does not ignore. */
export function interfacesOf(config: Config): Value[] {
  return valuesAt(config, 'machine.network.interfaces.*').filter(
    (item) => item.kind === 'map' && switchAt(item, 'ignore') === false,
  );
}

function oldLink(item: Value): Link {
  const vip = valueAt(item, 'vip');
  const isCloudAddress = vip?.kind === 'map' && vip.entries.size > 1;
  return {
    addresses: [...textsAt(item, 'addresses'), ...[textAt(item, 'cidr') ?? []].flat()],
    routes: itemsAt(item, 'routes'),
    virtual: [textAt(vip, 'ip') ?? []].flat().map((ip) => ({ ...ip, name: 'vip' })),
    isDynamic: switchAt(item, 'dhcp') !== false || isCloudAddress || holdsUnknown(valueAt(item, 'addresses')),
    isVirtual:
      /^(?:lo|dummy\d*)$/.test(textAt(item, 'interface')?.value ?? '') ||
      switchAt(item, 'dummy') !== false ||
      valueAt(item, 'wireguard') !== undefined,
  };
}

function documentLink(document: Value, config: Config): Link {
  const name = textAt(document, 'name')?.value;
  const naming = (kind: string, key: string): Value[] =>
    valuesAt(config, kind).filter((each) => textAt(each, key)?.value === name);
  return {
    addresses: itemsAt(document, 'addresses').flatMap((item) => textAt(item, 'address') ?? []),
    routes: itemsAt(document, 'routes'),
    virtual: naming('Layer2VIPConfig', 'link').flatMap((vip) => textAt(vip, 'name') ?? []),
    isDynamic: naming('DHCPv4Config', 'name').length > 0 || holdsUnknown(valueAt(document, 'addresses')),
    isVirtual: name === 'lo',
  };
}

export function linksOf(config: Config): Link[] {
  return [
    ...interfacesOf(config)
      .flatMap((item) => [item, ...itemsAt(item, 'vlans')])
      .map(oldLink),
    ...valuesAt(config, ...LINK_KINDS).map((document) => documentLink(document, config)),
  ];
}

export function subnetsOf({ addresses }: Link): Cidr[] {
  return addresses.flatMap(({ value }) => parseCidr(value) ?? []);
}

/** The machine's own static addresses, without their prefix. */
export function ownAddresses(config: Config): Known<AddressRange>[] {
  return linksOf(config)
    .flatMap(({ addresses, isVirtual }) => (isVirtual ? [] : addresses))
    .map((address) => mapFact(address, (text) => parseAddress(text.split('/')[0] ?? '')))
    .filter(isKnown)
    .filter(({ value }) => !/^(?:169\.254\.|fe80:)/i.test(value.text));
}

export function virtualAddresses(config: Config): Known<string>[] {
  const old = ['machine.network.interfaces.*.vip.ip', 'machine.network.interfaces.*.vlans.*.vip.ip'];
  return textsOf(config, ...old, 'Layer2VIPConfig.name', 'HCloudVIPConfig.name').map((ip) => ({ ...ip, name: 'vip' }));
}
