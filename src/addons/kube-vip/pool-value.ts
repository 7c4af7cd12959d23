import type { AddressRange } from '../../core/addresses.js';
import { isRange, readRange } from '../../cluster/pool-ranges.js';
import { quote } from '../../core/wording.js';

export type PoolKind = 'cidr' | 'range';

export interface ValueFault {
  /** Completes a sentence that starts with the key. */
  readonly reason: string;
  /** The whole value as it was most likely meant. */
  readonly meant?: string;
  readonly onlyReading?: boolean;
  /** It holds one address, which may also be a range that lost its end or its prefix length. */
  readonly isBare?: boolean;
  /** It may be redacted, or filled in by a script. */
  readonly isStandIn?: boolean;
}

/** The value chooses the parser, whatever the key says. */
export function kindOfValue(text: string): PoolKind {
  return text.includes('/') ? 'cidr' : 'range';
}

/** The ranges of a value that the provider accepts. It trims nothing. */
export function rangesIn(text: string): AddressRange[] | undefined {
  const parts = text.split(',');
  const ranges = parts.map(readRange).filter(isRange);
  const isUniform = parts.every((part) => kindOfValue(part) === kindOfValue(text));
  return isUniform && ranges.length === parts.length ? ranges : undefined;
}

/** Why the provider refuses a value, if it does. `kind` is that of its key. */
export function faultOfValue(text: string, kind: PoolKind): ValueFault | undefined {
  if (rangesIn(text)) return undefined;
  if (text.trim() === '') return { reason: 'is empty' };
  const tidied = text.split(',').map((part) =>
    part
      .split('-')
      .map((end) => end.trim())
      .join('-'),
  );
  const parts = tidied.filter((part) => part !== '');
  if (rangesIn(parts.join(','))) {
    const reason =
      parts.length < tidied.length
        ? 'has a comma too many'
        : 'holds a space or a line break, which kube-vip does not trim';
    return { reason, meant: parts.join(','), onlyReading: true };
  }

  for (const [index, part] of parts.entries()) {
    const read = readRange(part);
    if (isRange(read)) continue;
    const isBare = read.kind === 'bare-address';
    const wantsRanges = kindOfValue(text) === 'range' && (kind === 'range' || parts.length > 1);
    const mended = isBare && wantsRanges ? `${part}-${part}` : read.meant;
    const meant = mended === undefined ? undefined : parts.with(index, mended).join(',');
    return {
      reason: `holds ${quote(part)}, which ${read.reason}`,
      meant: meant !== undefined && rangesIn(meant) ? meant : undefined,
      onlyReading: read.kind === 'short-end',
      isBare,
      isStandIn: read.kind === 'stand-in',
    };
  }
  return { reason: 'mixes CIDRs with start-end ranges' };
}

/** The entry that gives every namespace these addresses, if they are all of one kind. */
export function globalEntryFor(items: readonly string[]): { key: string; value: string } | undefined {
  const joined = items.join(',');
  const kind = kindOfValue(joined);
  const fault = faultOfValue(joined, kind);
  const value = fault ? (fault.onlyReading === true || fault.isBare) && fault.meant : joined;
  return value ? { key: `${kind}-global`, value } : undefined;
}
