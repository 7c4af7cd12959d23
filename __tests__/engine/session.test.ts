import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { UsageError } from '../../src/core/usage-error.js';
import { check } from '../../src/engine/check.js';
import { Session } from '../../src/engine/session.js';
import { folderWith, repositoryWith, writeFiles } from '../support/disk.js';

const HOSTS = '[web]\nweb1 ansible_port=22\n';
const BAD_HOSTS = HOSTS.replace('22', '99999');

async function faultyFiles(session: Session) {
  const outcome = await session.check();
  return outcome.status === 'checked' ? outcome.report.findings.map(({ file }) => file) : outcome;
}

test('a newer edit or a signal cancels a check, and the next one is whole', async () => {
  const session = new Session({ root: folderWith({ 'hosts.ini': HOSTS }) });
  const older = session.check();
  session.setText('hosts.ini', BAD_HOSTS);
  expect(await older).toEqual({ status: 'cancelled' });
  expect(await session.check({ signal: AbortSignal.abort() })).toEqual({ status: 'cancelled' });
  expect(await Promise.all([faultyFiles(session), faultyFiles(session)])).toEqual([['hosts.ini'], ['hosts.ini']]);
});

test('a broken configuration fails the check, leaves the models, and can be fixed', async () => {
  const session = new Session({ root: folderWith({ 'hosts.ini': BAD_HOSTS }) });
  session.setText('.cluster-preflight.yml', 'exclude: 7\n');
  expect(await session.check()).toEqual({ status: 'failed', error: expect.any(UsageError) });
  expect((await session.db()).read('hosts.ini')?.text).toBe(BAD_HOSTS);
  session.setText('.cluster-preflight.yml', 'exclude: [hosts.ini]\n');
  expect(await faultyFiles(session)).toEqual([]);
  session.dropText('.cluster-preflight.yml');
  expect(await faultyFiles(session)).toEqual(['hosts.ini']);
});

test('a file keeps its identity while its text is the same, saved or not', async () => {
  const root = folderWith({ 'hosts.ini': HOSTS });
  const session = new Session({ root });
  session.setText('hosts.ini', BAD_HOSTS);
  const unsaved = (await session.db()).read('hosts.ini');
  writeFiles(root, { 'hosts.ini': BAD_HOSTS });
  session.dropText('hosts.ini');
  expect(unsaved?.text).toBe(BAD_HOSTS);
  expect((await session.db()).read('hosts.ini')).toBe(unsaved);
});

test('unsaved text goes through a link, keeps a mode, and does not undo what git ignores', async () => {
  const root = repositoryWith({ '.gitignore': 'local/\n', 'local/hosts.ini': HOSTS, 'a/hosts.ini': HOSTS, run: '' });
  symlinkSync('a', join(root, 'b'));
  chmodSync(join(root, 'run'), 0o755);
  const session = new Session({ root });
  await session.check();
  for (const path of ['local/hosts.ini', 'b/hosts.ini']) session.setText(path, BAD_HOSTS);
  session.setText('run', '#!/bin/sh\n');
  expect(await faultyFiles(session)).toEqual(['a/hosts.ini']);
  expect((await session.db()).isExecutable('run')).toBe(true);
});

test('a limit that was met is forgotten with its cause', async () => {
  const loop = 'ansible_port: "{% for a in range(1000) %}{% for b in range(1000) %}2{% endfor %}{% endfor %}"\n';
  const root = folderWith({ 'hosts.ini': '[web]\nweb1\n', 'group_vars/web.yml': 'ansible_port: 22\n' });
  const session = new Session({ root });
  session.setText('group_vars/web.yml', loop);
  expect(await faultyFiles(session)).toEqual(['group_vars/web.yml']);
  session.dropText('group_vars/web.yml');
  expect(await session.check()).toEqual({ status: 'checked', report: await check({ root }) });
});
