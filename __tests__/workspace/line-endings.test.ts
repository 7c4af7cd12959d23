import { expect, test } from '@jest/globals';
import { applyFixes, memoryWorkspace } from '../../src/index.js';
import { SourceFile } from '../../src/core/source-file.js';
import { ranges, rke } from '../support/clusters.js';
import { checkFiles } from '../support/rule-tester.js';

test.each([
  ['a\rb\rc', ['a', 'b', 'c']],
  ['a\rb\rc\n', ['a', 'b', 'c', '']],
  ['a\r\n', ['a', '']],
  ['a\rb\nc', ['a\rb', 'c']],
])('the lines of %j', (text, lines) => {
  const file = new SourceFile('a', text);
  expect(Array.from({ length: file.lineCount }, (_, index) => file.lineText(index + 1))).toEqual(lines);
});

test.each([
  ['cluster.yml', rke(['192.168.1.11'], ranges({ pods: '10.42.0.0/99' }))],
  ['hosts.ini', '[web]\nweb1 ansible_host=10.0.0.1\nweb2 ansible_port=99999\n'],
  ['hosts.yml', 'all:\n  hosts:\n    web1:\n      ansible_host: 10.0.0.1\n    web2\n    web3:\n'],
  ['hosts.yml', '# Web servers\n---\nall:\n  hosts:\n    web1:\n      ansible_port: 99999\n'],
])('%s gives the same findings with carriage returns alone', async (path, text) => {
  const { findings } = await checkFiles({ [path]: text });
  expect(findings).not.toEqual([]);
  expect((await checkFiles({ [path]: text.replaceAll('\n', '\r') })).findings).toEqual(findings);
});

test('a fix that adds a line keeps to carriage returns', async () => {
  const workspace = memoryWorkspace({ 'hosts.ini': '[web]\rweb1,web2\r' });
  await applyFixes({ workspace, unsafe: true });
  expect(workspace.read('hosts.ini')?.text).toBe('[web]\rweb1\rweb2\r');
});
