import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { connectionOf, detailsOf, loadInventory, representatives, withRunTime } from '../../src/ansible/index.js';
import { formatList, graphLines, valueText } from '../../src/ansible/listing.js';
import { inventoryFor } from '../../src/ansible/load.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { fromPlain, type MapValue } from '../../src/core/value.js';
import type { Files } from '../support/rule-tester.js';

const read = (files: Files, sources = Object.keys(files).slice(0, 1), more = {}) =>
  inventoryFor(memoryWorkspace(files), { sources, workingFolder: '', ...more });
const list = (files: Files, sources?: string[]) => JSON.parse(formatList(read(files, sources), false));

/** Each line is an inventory with what ansible-core 2.20.3 printed for it, or with no `list` if it refused. */
const CASES = readFileSync('__tests__/ansible/fixtures/conformance.jsonl', 'utf8')
  .trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(CASES)('reads $name as Ansible does', ({ source, files, list, locked = false }) => {
  const inventory = read(files, [source]);
  expect(inventory.rejected).toBe(!list && !locked);
  expect(detailsOf(inventory).notes.unseen.size > 0).toBe(locked);
  if (list) expect(JSON.parse(formatList(inventory, false))).toEqual(list);
});

describe('corners that ansible-inventory showed', () => {
  test('a host with no group moves a group of its name under ungrouped', () => {
    const { ungrouped } = list({ hosts: '[all]\njump\n[jump]\nother\n' });
    expect(ungrouped).toEqual({ children: ['jump'] });
  });

  test("a legacy dynamic group's text is unsafe", () => {
    const { _meta } = list({ 'saved.json': '{"web": {"a": ["x", 1]}, "_meta": {"hostvars": {}}}' });
    expect(_meta.hostvars).toEqual({ web: { a: [{ __ansible_unsafe: 'x' }, 1] } });
  });

  test('mappings merge within a layer first, so text between two does not part them', () => {
    const { _meta } = list({
      hosts: "[web]\na\n[all:vars]\nx={'kept': 1}\n",
      'ansible.cfg': '[defaults]\nhash_behaviour = merge ; on purpose\n',
      'group_vars/web/1.yml': 'x: text\n',
      'group_vars/web/2.yml': 'x: {added: 2}\n',
    });
    expect(_meta.hostvars.a.x).toEqual({ kept: 1, added: 2 });
  });

  test('the graph opens no variables file, and an export even those of empty groups', () => {
    const files = { 'i/hosts': '[web]\na\n[db]\n', 'i/group_vars/web.yml': 'x=1\n' };
    expect([...graphLines(read(files, ['i'], { graphOnly: true }).groups.get('all')!)]).toEqual([
      '@all:',
      '  |--@ungrouped:',
      '  |--@web:',
      '  |  |--a',
      '  |--@db:',
    ]);
    const exported = read(
      { 'i/hosts': files['i/hosts'], 'i/group_vars/db.yml': 'x: 1\n', 'group_vars/db.yml': 'x: 2\n' },
      ['i'],
      { exported: true },
    );
    expect(JSON.parse(formatList(exported, true)).db).toEqual({ vars: { x: 1 } });
  });

  test('a TOML child is lost where its name is made valid', () => {
    const files = { 'hosts.toml': '[a]\nchildren = ["b-c"]\n' };
    expect([
      read(files).rejected,
      read({ ...files, 'ansible.cfg': '[defaults]\nforce_valid_group_names = always\n' }).rejected,
    ]).toEqual([false, true]);
  });

  test('numbers print as Python prints them', () => {
    const inventory = read({ hosts: 'a x=[1.0,1e-7,1e16,-0.0,1e999,12345678901234567890,1+2j]\n' });
    expect(valueText(inventory.variable(inventory.hosts.get('a')!, 'x')!.value)).toBe(
      '[1.0, 1e-07, 1e+16, -0.0, Infinity, 12345678901234567890, "(1+2j)"]',
    );
  });

  test('a list of names with commas is a source', () => {
    expect(list({}, ['a,b:2222,'])).toMatchObject({
      ungrouped: { hosts: ['a', 'b'] },
      _meta: { hostvars: { b: { ansible_port: 2222 } } },
    });
  });
});

describe('the resolved inventory', () => {
  const inventory = read({
    'i/hosts': '[web]\na ip=1\nb ip=2\nc ip=3 x=host\n[db]\nd\n[web:vars]\nx=inline\n',
    'i/group_vars/all.yml': 'x: all\n',
    'i/group_vars/late.yml': 'x: late\n',
    'i/group_vars/db.yml': '$ANSIBLE_VAULT;1.1;AES256\n6162\n',
  });
  const [a, b, c, d] = [...inventory.hosts.values()] as never[];

  test('gives every definition, the winner first', () => {
    expect(inventory.definitions(c!, 'x').map(({ layer }) => layer)).toEqual([
      'inline-host',
      'group-vars',
      'inline-group',
    ]);
  });

  test('hides only the variables of hosts that an encrypted file reaches', () => {
    expect([a!, d!].map((host) => inventory.hasHiddenVariables(host))).toEqual([false, true]);
  });

  test('has one representative for hosts that differ only in the given names', () => {
    expect(representatives(inventory, inventory.hosts.values(), new Set(['ip']))).toEqual([a, c, d]);
  });

  test("takes an installer's groups, hosts, defaults and extra variables, and leaves the original alone", () => {
    const added = { name: 'e', at: inventory.at };
    const seen = withRunTime(inventory, {
      groups: new Map([
        ['late', [a!, added]],
        ['web', [d!]],
      ]),
      defaults: (name) => (name === 'x' || name === 'y' ? fromPlain('default', inventory.at) : undefined),
      extraVars: [fromPlain({ ip: 9 }, inventory.at) as MapValue],
    });
    const value = (host: never, name: string) => valueText(seen.variable(host, name)!.value);
    expect([value(a!, 'x'), value(b!, 'x'), value(added as never, 'x'), value(a!, 'y'), value(a!, 'ip')]).toEqual([
      '"late"',
      '"all"',
      '"late"',
      '"default"',
      '9',
    ]);
    expect([seen.hostsOf('web').length, inventory.hostsOf('web').length, inventory.groups.has('late')]).toEqual([
      4,
      3,
      false,
    ]);
  });
});

test.each([
  ['', 'a:22', null],
  ['ansible_host=h ansible_ssh_host=10.0.0.1 ansible_port=2222', '10.0.0.1:2222', null],
  ['ip=10.0.0.2 ansible_host="{{ ip }}"', '10.0.0.2:22', null],
  ['ansible_ssh_common_args="-J me@jump"', 'a:22 through me@jump', 'me@jump'],
  [`ansible_ssh_common_args='-o ProxyCommand="ssh -W %h:%p -i key -q jump"'`, 'a:22 through jump', 'jump'],
  ['ansible_ssh_common_args="-F ssh.cfg"', undefined, undefined],
  ['ansible_connection=local', undefined, null],
])('the connection of a host with %j', (variables, connection, jumpHost) => {
  const inventory = read({ hosts: `a ${variables}\n` });
  const found = connectionOf(inventory, inventory.hosts.get('a')!);
  expect([found.connection, found.jumpHost].map((fact) => (fact.known ? fact.value : undefined))).toEqual([
    connection,
    jumpHost,
  ]);
});

test('loadInventory applies extra variables, and refuses a source that is not in the repository', async () => {
  const workspace = memoryWorkspace({ hosts: 'a x=1\n', 'extra.yml': 'x: 2\n' });
  const inventory = await loadInventory({ workspace, sources: ['./hosts'], extraVars: ['extra.yml'] });
  expect(inventory.variable(inventory.hosts.get('a')!, 'x')).toMatchObject({
    layer: 'extra-vars',
    value: { value: 2 },
  });
  await expect(loadInventory({ workspace, sources: ['../hosts'] })).rejects.toThrow(/no file or folder/);
});

test.each([
  [
    'all: {hosts: {"n[1:3]": null, b: {ansible_port: 22}}, children: {web: null, db: {hosts: b, vars: {ansible_group_priority: 5}}}}',
    true,
  ],
  ['all: {hosts: [a]}', false],
  ['all: {host: {a: null}}', false],
  ['all: {hosts: a b}', false],
  ['all: {hosts: {a: 10.0.0.1}}', false],
  ['all: {hosts: {vars: {x: 1}}}', false],
  ['all: {vars: {ansible_port: 70000}}', false],
])('the editor schema judges %s', (text, valid) => {
  const schema = JSON.parse(readFileSync('schemas/ansible-inventory.schema.json', 'utf8'));
  expect(new Ajv({ strictTypes: false }).validate(schema, parse(text))).toBe(valid);
});
