import { written, type Known } from '../../core/fact.js';
import type { Span } from '../../core/source-file.js';
import { entriesAt, itemsAt, valueAt, type Value } from '../../core/value.js';
import { scalarText, variableOf, type Settings } from './settings.js';

/** One entry of `node_pools`. */
export interface NodePool {
  readonly name: string;
  readonly at: Span;
  readonly spec: Value;
  readonly addresses: readonly Value[];
  readonly count: Known<number> | undefined;
  /** How many machines are made, if that can be known. */
  readonly size: number | undefined;
}

export interface StaticAddress {
  readonly machine: string;
  readonly name: string;
  readonly value: Value;
}

export const CONTROL_PLANE = 'control_plane';
const SERVERS = ['jump', 'nfs', 'cr'];

function countIn(value: Value | undefined): Known<number> | undefined {
  const text = scalarText(value);
  return value && text !== undefined && /^\d+$/.test(text) ? written('count', Number(text), value) : undefined;
}

export function nodePoolsOf(tfvars: Settings): NodePool[] {
  const defaults = variableOf(tfvars, 'node_pool_defaults');
  return [...entriesAt(tfvars.root, 'node_pools')].map(([name, { key, value: spec }]) => {
    const [list, amount] = ['ip_addresses', 'count'].map((field) => valueAt(spec, field) ?? valueAt(defaults, field));
    const addresses = itemsAt(list);
    const isOpaque = spec.kind !== 'map' || (list !== undefined && list.kind !== 'list');
    const size = addresses.length > 0 ? addresses.length : isOpaque ? undefined : amount ? countIn(amount)?.value : 0;
    return { name, at: key, spec, addresses, count: countIn(valueAt(spec, 'count')), size };
  });
}

/** Whether a switch such as `create_nfs` is on; it is off by default. */
export function isOn(tfvars: Settings, name: string): boolean | undefined {
  const value = variableOf(tfvars, name);
  return value?.kind === 'unknown' ? undefined : scalarText(value) === 'true';
}

/** The addresses of the machines that are made beside the cluster's nodes. */
export function serverAddressesOf(tfvars: Settings): StaticAddress[] {
  const servers = SERVERS.filter((machine) => isOn(tfvars, `create_${machine}`)).map((machine) => ({
    machine,
    name: `${machine}_ip`,
    value: variableOf(tfvars, `${machine}_ip`),
  }));
  const databases = [...entriesAt(tfvars.root, 'postgres_servers')].map(([server, { value }]) => ({
    machine: `${server}-pgsql`,
    name: 'server_ip',
    value: valueAt(value, 'server_ip'),
  }));
  return [...servers, ...databases].flatMap(({ value, ...rest }) => (value ? [{ ...rest, value }] : []));
}

export function staticAddressesOf(tfvars: Settings): StaticAddress[] {
  const nodes = nodePoolsOf(tfvars).flatMap(({ name, addresses }) =>
    addresses.map((value) => ({ machine: name, name: 'ip_addresses', value })),
  );
  return [...nodes, ...serverAddressesOf(tfvars)];
}
