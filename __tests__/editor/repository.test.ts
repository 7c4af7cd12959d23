import { join } from 'node:path';
import { afterEach, expect, jest, test } from '@jest/globals';
import { Repository } from '../../src/editor/repository.js';
import { builtInRules } from '../../src/engine/rule-list.js';
import { folderWith, writeFiles } from '../support/disk.js';

// No input makes a rule throw, so these tests do not go through the bundle.

afterEach(() => {
  jest.restoreAllMocks();
});

function open(root: string) {
  const messages: string[] = [];
  return { messages, repository: new Repository(root, { checked() {}, tell: (message) => messages.push(message) }) };
}

test('a rule that fails is one message, and the other rules go on', async () => {
  const rule = builtInRules.find(({ id }) => id === 'ansible/invalid-port')!;
  jest.spyOn(rule, 'check').mockImplementation(() => {
    throw new TypeError('cannot read hunter2');
  });
  const root = folderWith({ 'hosts.ini': '[web]\nweb1 ansible_host=10.0.0.1\n' });
  const { repository, messages } = open(root);
  await repository.settled();
  writeFiles(root, { 'hosts.ini': '[web]\nweb1 ansible_host=10.0.0.300\n' });
  repository.changedOnDisk('hosts.ini');
  await repository.settled();
  expect(messages).toEqual([expect.stringContaining('The rule ansible/invalid-port failed')]);
  expect(messages.join()).not.toContain('hunter2');
  expect(repository.findings.map((finding) => finding.rule)).toEqual(['ansible/invalid-address']);
});

test('a folder that is not there is a message', async () => {
  const { repository, messages } = open(join(folderWith(), 'absent'));
  await repository.settled();
  expect(messages).toEqual([expect.stringContaining('There is no folder')]);
});
