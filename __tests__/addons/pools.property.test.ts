import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { formatAddress, overlaps } from '../../src/core/addresses.js';
import { findOverlaps, isRange, readRange } from '../../src/cluster/pool-ranges.js';
import { written } from '../../src/core/fact.js';
import { SourceFile } from '../../src/core/source-file.js';
import { faultOfValue, rangesIn } from '../../src/addons/kube-vip/pool-value.js';
import { kubevipWith } from '../../src/addons/kube-vip/examples.js';
import { variablesWith } from '../../src/installers/viya4/examples.js';
import { runs } from '../support/properties.js';
import { checkFiles } from '../support/rule-tester.js';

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

test("viya4's address list has an error exactly when the ConfigMap printed from it has one", async () => {
  const item = fc
    .tuple(
      fc.constantFrom('', '', '', ' '),
      fc.constantFrom('', 'range-a: ', 'range-a: ', 'range-b : ', 'range-a:', 'range-a=', '# '),
      fc.constantFrom('10.0.0.1-10.0.0.9', '10.0.1.0/28', '10.0.0.1-9', 'true', '[a]', 'a: b', '10.0.2.0/28 # lab'),
    )
    .map((parts) => parts.join(''))
    // In a manifest, brackets in a "data" that is one string are taken for a template's.
    .filter((line) => !line.includes('[') || line.includes(': '));
  const hasError = async (files: Record<string, string>) =>
    (await checkFiles(files)).findings.some(({ severity }) => severity === 'error');
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(item, { minLength: 1, maxLength: 2, selector: (line) => line.trim().slice(0, 7) }),
      async (lines) => {
        // Glued onto a word, a range reads as a stand-in, which is only a warning.
        fc.pre(!/[a-z]\n \S/.test(lines.join('\n')));
        const listed = variablesWith({ kubernetes_loadbalancer_addresses: JSON.stringify(lines) });
        expect(await hasError(listed)).toBe(await hasError(kubevipWith(...lines)));
      },
    ),
    runs(300),
  );
});
