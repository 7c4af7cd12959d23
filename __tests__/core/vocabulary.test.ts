import { isPort } from '../../src/core/addresses.js';
import { parseDuration } from '../../src/core/duration.js';
import { literalSecret } from '../../src/core/literal-secret.js';
import { didYouMean } from '../../src/core/suggest.js';
import { isFullVersion } from '../../src/core/version.js';

test.each([
  ['0', 0],
  ['1h30m', 5400],
  ['.5h', 1800],
  ['1500ms', 1.5],
  ['+2s', 2],
  ['-2s', -2],
  ['', undefined],
  ['-', undefined],
  ['90', undefined],
  ['7d', undefined],
  ['1h 30m', undefined],
])('the duration "%s" is %s seconds', (text, seconds) => {
  expect(parseDuration(text)).toBe(seconds);
});

test('a port is a whole number from 1 to 65535', () => {
  expect([1, '22', 65535, 0, 65536, -1, 1.5, NaN, '', '22x'].filter(isPort)).toEqual([1, '22', 65535]);
});

test.each([
  ['v1.2.3', 'v', undefined, true],
  ['1.2.3', 'v', undefined, false],
  ['v1.2.3', '', undefined, false],
  ['v1.2.3', 'optional', undefined, true],
  ['1.2', 'optional', undefined, false],
  ['v1.2.3+k3s1', 'v', undefined, false],
  ['v1.2.3+k3s1', 'v', /^\+k3s\d$/, true],
] as const)('%s with the prefix "%s" and the suffix %s is a full version: %s', (text, prefix, suffix, expected) => {
  expect(isFullVersion(text, prefix, suffix)).toBe(expected);
});

test.each([
  ['object', 'node1', 'node2', 'ndoe2'],
  ['host-or-group', 'workers_eu', 'workers_us', 'wokers_us'],
  ['variable', 'sftp_enabled', 'ntp_enabled', 'ntp_enabeld'],
] as const)('as the name of a %s, %s is no typo for %s, but %s is', (kind, other, name, typo) => {
  expect(didYouMean(other, [name])).toBe(name);
  expect(didYouMean(other, [name], kind)).toBeUndefined();
  expect(didYouMean(typo, [name], kind)).toBe(name);
});

test('a committed secret is a notice only if every text is well known', () => {
  const severityOf = (...texts: string[]) =>
    literalSecret(texts, { at: undefined as never, message: '', help: '' }).severity;
  expect([severityOf('ubuntu'), severityOf('ubuntu', 'k7Tq2vLx9w')]).toEqual(['notice', undefined]);
});
