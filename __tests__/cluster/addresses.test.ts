import { expect, test } from '@jest/globals';
import { formatCidr, isPublic, parseAddress, parseCidr } from '../../src/core/addresses.js';
import { placeholderIn } from '../../src/core/classify.js';
import { readRange } from '../../src/cluster/pool-ranges.js';
import { irregularStep } from '../../src/cluster/versions.js';

test.each(['010.0.0.1', '10.1', '10.0.0.256', '10.0.0.1 ', 'fe80::1%eth0', 'node1', ''])('%j is no address', (text) => {
  expect(parseAddress(text)).toBeUndefined();
});

test.each(['10.0.0.0', '10.0.0.0/33', '10.0.0.0/', '::/129', '10.0.0.0/8/8'])('%j is no CIDR', (text) => {
  expect(parseCidr(text)).toBeUndefined();
});

test.each([
  ['10.210.4.0/18', '10.210.0.0/18'],
  ['FD00:0::5/64', 'fd00::/64'],
  ['0.0.0.0/0', '0.0.0.0/0'],
])('%s is the network %s', (text, network) => {
  expect(formatCidr(parseCidr(text)!)).toBe(network);
});

test.each(
  Object.entries({
    '192.169.0.0/16': true,
    '172.32.0.0/16': true,
    '172.16.0.0/11': true,
    '100.64.0.0/10': false,
    '198.18.0.0/15': false,
    '2001:db8::/32': false,
  }),
)('%s is public: %s', (text, expected) => {
  expect(isPublic(parseCidr(text)!)).toBe(expected);
});

test.each([
  ['spray-job:<TAG>', '<TAG>'],
  ['<image name>', '<image name>'],
  ['Ops <ops@example.com>', undefined],
  ['<b>bold</b>', undefined],
  ['(?P<name>.*)', undefined],
  ['memory.available<100Mi,nodefs>1', undefined],
])('the placeholder in %s is %s', (text, placeholder) => {
  expect(placeholderIn(text)).toBe(placeholder);
});

test.each([
  ['v1.31.4', '1.32.0', undefined],
  ['2.28.1', '2.28', undefined],
  ['1.31.4+k3s1', 'v1.34.1+k3s1', { kind: 'skip', skipped: ['1.32', '1.33'] }],
  ['1.31.4', '1.30.9', { kind: 'down', patchOnly: false }],
  ['1.31.10', '1.31.9', { kind: 'down', patchOnly: true }],
  ['stable', '1.31.9', undefined],
])('from %s to %s', (from, to, step) => {
  expect(irregularStep(from, to)).toEqual(step);
});

test.each([
  ['10.0.0.20-29', '10.0.0.20-10.0.0.29'],
  ['10.0.0.20-9', undefined],
])('the short range %s is spelt out only if it runs forwards', (text, meant) => {
  expect(readRange(text)).toMatchObject({ kind: 'short-end', meant });
});

test.each([
  ['10.0.0.1-10.0.0.9 range-a:10.0.1.0/28', 'malformed'],
  ['10.0.0.1 - LAST_IP', 'stand-in'],
  ['10.0.x.1-10.0.x.9', 'stand-in'],
])('the range %s is %s', (text, kind) => {
  expect(readRange(text)).toMatchObject({ kind });
});
