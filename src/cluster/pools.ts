import type { AddressRange } from '../core/addresses.js';
import type { Known } from '../core/fact.js';
import type { Severity } from '../core/finding.js';
import type { Span } from '../core/source-file.js';
import { quote } from '../core/wording.js';
import { defineAttachment } from './attachment.js';
import type { Cluster, Pool } from './cluster.js';

/** A fragment attaches the further names of the API's certificate: those that are addresses are taken. */
export const certificateNames = defineAttachment<Known<string>>('certificate names');

/** A load balancer that answers ARP for the addresses of Services. */
export interface ArpAnnouncer {
  readonly provider: string;
  readonly at: Span;
}

/** A fragment attaches them. */
export const arpAnnouncers = defineAttachment<ArpAnnouncer>('ARP announcers');

/** An address that a LoadBalancer Service asks for. */
export interface ServiceAddress {
  readonly service: string;
  readonly address: Known<AddressRange>;
}

/** A fragment attaches those that may be a control plane's. */
export const serviceAddresses = defineAttachment<ServiceAddress>('Service addresses');

export interface PoolRange {
  readonly pool: Pool;
  readonly range: Known<AddressRange>;
}

export function poolRanges({ pools }: Cluster): PoolRange[] {
  return pools.flatMap((pool) => pool.ranges.map((range) => ({ pool, range })));
}

/** A range for a message, such as `10.0.0.0/28 of MetalLB pool "office"`. */
export function describePoolRange({ pool, range }: PoolRange): string {
  return `${range.value.text} of ${pool.provider} pool ${quote(pool.name)}`;
}

/** A pool of one address is how a Service is given a node's address, or the API's, on purpose. */
export function severityOfReuse({ ranges, isWholeNetwork }: Pool): Severity {
  if (isWholeNetwork) return 'notice';
  return ranges.length === 1 && ranges.every(({ value }) => value.first === value.last) ? 'notice' : 'warning';
}
