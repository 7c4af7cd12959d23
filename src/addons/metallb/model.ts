import type { Fragment } from '../../cluster/fragment.js';
import type { ToolRelease } from '../../core/release.js';
import type { Span } from '../../core/source-file.js';
import type { Value } from '../../core/value.js';
import type { Violation } from '../../formats/schema/index.js';
import type { Applied } from '../../kubernetes/index.js';
import type { Target } from '../../kubernetes/target.js';
import type { AddressPool, Format } from './pool.js';

// Resources and the legacy form say the same things under other keys, so rules see both through these models.

const LEGACY_KEYS = {
  myASN: 'my-asn',
  peerASN: 'peer-asn',
  peerAddress: 'peer-address',
  sourceAddress: 'source-address',
  routerID: 'router-id',
  holdTime: 'hold-time',
  keepaliveTime: 'keepalive-time',
  ebgpMultiHop: 'ebgp-multihop',
  aggregationLength: 'aggregation-length',
  aggregationLengthV6: 'aggregation-length-v6',
} as const;

export type Field = keyof typeof LEGACY_KEYS;

export function keyOf(field: Field, format: Format): string {
  return format === 'legacy' ? LEGACY_KEYS[field] : field;
}

/** What follows from any fault that MetalLB itself finds. */
export const REFUSAL: Record<Format, string> = {
  resource:
    'MetalLB\'s admission webhook denies the request, or the controller logs "failed to parse the configuration".',
  legacy: 'MetalLB logs "configuration rejected" and ignores the whole ConfigMap, so Services stay pending.',
};

export interface Shape {
  readonly format: Format;
  readonly violations: readonly Violation[];
  /** Absent for the legacy form, which no release will change. */
  readonly release?: () => ToolRelease;
}

export interface Peer {
  readonly format: Format;
  readonly at: Span;
  readonly spec: Value;
  /** Something else may supply fields, or their absence is reported already. */
  readonly partial: boolean;
}

export interface BgpAdvertisement {
  readonly format: Format;
  readonly spec: Value;
  /** Those that it certainly covers. */
  readonly pools: readonly AddressPool[];
}

export interface CommunityUse {
  readonly format: Format;
  readonly value: Value;
  /** The names that may stand here in place of numbers. */
  readonly aliases: ReadonlySet<string> | undefined;
}

export interface PoolResource {
  readonly resource: Applied;
  readonly pool: AddressPool;
}

/** The resources that a target gets or, where none holds them, those of one folder. */
export interface Site {
  /** Those that get just these resources. */
  readonly targets: readonly Target[];
  readonly resources: readonly Applied[];
  readonly pools: readonly PoolResource[];
  readonly advertisements: readonly Applied[];
  /** False if a file beside them could not be read, or a patch may change them. */
  readonly complete: boolean;
  /** Looked for only when there is a fault to judge. */
  readonly release: () => ToolRelease;
}

/** What one site or one legacy configuration holds. */
export interface Parts {
  readonly fragments: readonly Fragment[];
  readonly shapes: readonly Shape[];
  readonly peers: readonly Peer[];
  readonly bgpAdvertisements: readonly BgpAdvertisement[];
  readonly communityUses: readonly CommunityUse[];
}
