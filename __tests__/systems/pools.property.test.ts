import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { formatAddress, overlaps } from '../../src/cluster/addresses.js';
import { findOverlaps, isRange, readRange } from '../../src/cluster/pool-ranges.js';
import { written } from '../../src/source/fact.js';
import { SourceFile } from '../../src/source/source-file.js';
import { faultOfValue, rangesIn } from '../../src/systems/kube-vip/pool-value.js';
import { runs } from '../support/properties.js';

const piece = fc.constantFrom(
  '10.0.0.1',
  '10.0.0.09',
  '10.0.0.20',
  '9',
  'fd00::1',
  '-',
  '-',
  ',',
  '/28',
  '/',
  ' ',
  'x',
);
const text = fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join(''));

test('what is proposed for a faulty range or value is valid', () => {
  fc.assert(
    fc.property(text, fc.constantFrom('cidr', 'range'), (value, kind) => {
      const read = readRange(value);
      if (!isRange(read) && read.meant !== undefined) expect(isRange(readRange(read.meant))).toBe(true);
      const fault = faultOfValue(value, kind);
      expect(fault === undefined).toBe(rangesIn(value) !== undefined);
      if (fault?.meant !== undefined) expect(rangesIn(fault.meant)).toBeDefined();
    }),
    runs(3000),
  );
});

test('overlaps are found whenever there are any, and only true ones', () => {
  const at = new SourceFile('a', '').span(0, 0);
  const item = fc
    .tuple(fc.bigInt(0n, 60n), fc.bigInt(0n, 15n), fc.integer({ min: 0, max: 2 }))
    .map(([first, size, pool]) => ({
      pool,
      range: written('a', { family: 4 as const, first, last: first + size, text: formatAddress(4, first) }, at),
    }));
  fc.assert(
    fc.property(fc.array(item, { maxLength: 6 }), (items) => {
      const clash = (a: (typeof items)[0], b: (typeof items)[0]) =>
        a.pool !== b.pool && overlaps(a.range.value, b.range.value);
      const pairs = findOverlaps(items, (a, b) => a.pool !== b.pool);
      expect(
        pairs.every(({ earlier, later }) => clash(earlier, later) && items.indexOf(earlier) < items.indexOf(later)),
      ).toBe(true);
      expect(pairs.length > 0).toBe(items.some((a) => items.some((b) => clash(a, b))));
    }),
    runs(1000),
  );
});
