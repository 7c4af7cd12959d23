import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { kubespray } from '../support/clusters.js';
import { folderWith, repositoryWith, runCli } from '../support/disk.js';

const CACHE = `cluster-preflight-${process.getuid?.()}`;
const root = folderWith(kubespray({ controlPlane: ['cp1', 'cp2'] }));
const run = (TMPDIR: string, NODE_DISABLE_COMPILE_CACHE = '') =>
  runCli(root, [], { TMPDIR, NODE_DISABLE_COMPILE_CACHE });
const expected = run(folderWith(), '1');

function cacheAfterRun(temporary: string): string {
  expect(run(temporary)).toEqual(expected);
  const names = readdirSync(join(temporary, CACHE));
  expect(names).toHaveLength(1);
  return join(temporary, CACHE, names[0]!);
}

test('a second run takes the bytecode of the first, and prints the same', () => {
  expect(expected.stdout).toContain('cluster/etcd-quorum');
  const temporary = folderWith();
  const { ino } = statSync(cacheAfterRun(temporary));
  expect(statSync(cacheAfterRun(temporary)).ino).toBe(ino);
});

test('bytecode that was cut short is replaced', () => {
  const temporary = folderWith();
  const path = cacheAfterRun(temporary);
  writeFileSync(path, readFileSync(path).subarray(0, 1000));
  expect(statSync(cacheAfterRun(temporary)).size).toBeGreaterThan(1000);
});

test('nothing is kept when that is turned off, or inside a work tree', () => {
  const [plain, repository] = [folderWith(), repositoryWith({ 'tmp/keep': '' })];
  expect(run(plain, '1')).toEqual(expected);
  expect(run(join(repository, 'tmp'))).toEqual(expected);
  expect([readdirSync(plain), readdirSync(join(repository, 'tmp'))]).toEqual([[], ['keep']]);
});

test('a folder that others can write to, or a link, is not used', () => {
  const [open, linked, target] = [folderWith(), folderWith(), folderWith()];
  mkdirSync(join(open, CACHE));
  chmodSync(join(open, CACHE), 0o777);
  symlinkSync(target, join(linked, CACHE));
  expect([run(open), run(linked)]).toEqual([expected, expected]);
  expect([readdirSync(join(open, CACHE)), readdirSync(target)]).toEqual([[], []]);
});

test('a temporary folder that does not exist is no fault', () => {
  expect(run(join(folderWith(), 'missing'))).toEqual(expected);
});
