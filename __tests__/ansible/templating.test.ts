import { describe, expect, test } from '@jest/globals';
import { readInventory } from '../../src/ansible/index.js';
import { selectHosts } from '../../src/ansible/playbooks/index.js';
import { resolveVariable } from '../../src/ansible/templating/index.js';
import { Database } from '../../src/workspace/database.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { textOf } from '../../src/core/source-file.js';
import { fromPlain, toPlain } from '../../src/core/value.js';

const HOSTS = '[web]\nweb1.example.org ip=10.0.0.1\nweb2 ip=10.0.0.2 port=81\n[db]\ndb1\n[prod]\nweb2\ndb1\n';

function load(variables, files = {}) {
  const workspace = memoryWorkspace({ hosts: HOSTS, 'group_vars/all.yml': variables, ...files });
  const inventory = readInventory(new Database(workspace), ['hosts']);
  return { inventory, of: (host, name) => resolveVariable(inventory, inventory.hosts.get(host), name) };
}

describe('a templated variable', () => {
  test.each([
    ['"{{ port + 1 }}"', 'web2', 82],
    ['"{{ inventory_hostname_short }}:{{ port }}"', 'web1.example.org', 'web1:80'],
    ['"{{ ansible_host }}"', 'db1', 'db1'],
    ['"{{ group_names }}"', 'web2', ['prod', 'web']],
    [`"{{ groups.web | map('extract', hostvars, 'ip') | list }}"`, 'db1', ['10.0.0.1', '10.0.0.2']],
    [`"{{ hostvars[groups['web'][-1]].port }}"`, 'db1', 81],
    [`"{{ ip | default('none') }}"`, 'db1', 'none'],
    ['{ a: 1, b: ["{{ x.a }}"] }', 'db1', { a: 1, b: [1] }],
    ['!unsafe "{{ port }}"', 'db1', '{{ port }}'],
  ])('%s', (written, host, expected) => {
    expect(toPlain(load(`port: 80\nx: ${written}\n`).of(host, 'x'))).toEqual(expected);
  });

  test.each([
    '"{{ ansible_default_ipv4.address | default(1) }}"',
    '"{{ nowhere }}"',
    `"{{ from_command_line | default('') }}"`,
    '"{{ x }}"',
    '"{{ secret }}/24"',
    '"${ADDRESS}"',
    '"${PREFIX}.{{ 1 }}"',
    '"{{ unclosed"',
  ])('%s is unknown', (written) => {
    expect(load(`secret: !vault abc\nx: ${written}\n`).of('db1', 'x').kind).toBe('unknown');
  });

  test('is unknown where an encrypted file may set what seems undefined', () => {
    const { of } = load('x: "{{ y | default(1) }}"\n', { 'group_vars/db.yml': '$ANSIBLE_VAULT;1.1;AES256\n3132\n' });
    expect([of('web2', 'x').kind, of('db1', 'x').kind]).toEqual(['number', 'unknown']);
  });

  test('has the place of the value that it names', () => {
    expect(textOf(load('a: "{{ b }}"\nb: "{{ c }}"\nc: 10.0.0.0/8\n').of('db1', 'a'))).toBe('10.0.0.0/8');
  });

  test('is shared by hosts with the same inputs, and by no others', () => {
    const { of } = load('port: 80\nurl: "http://lb:{{ port }}"\nx: ["{{ url }}/"]\n');
    expect(of('db1', 'x')).toBe(of('web1.example.org', 'x'));
    expect([of('web2', 'x'), of('db1', 'x')].map(toPlain)).toEqual([['http://lb:81/'], ['http://lb:80/']]);
  });

  test('cannot grow without bound through other variables', () => {
    const lines = Array.from({ length: 40 }, (_, n) => `v${n + 1}: "{{ [v${n}, v${n}] }}"`);
    const { of } = load(`v0: 1\n${lines.join('\n')}\n`);
    expect(of('db1', 'v3').kind).toBe('list');
    expect(of('db1', 'v17').kind).toBe('unknown');
  });
});

test.each([
  ['all', 'web1.example.org web2 db1'],
  ['db:web', 'db1 web1.example.org web2'],
  ['!db,prod', 'web2'],
  ['web:&prod', 'web2'],
  ['!web', 'db1'],
  ['web[0]', 'web1.example.org'],
  ['web[-1]', 'web2'],
  ['all[1:]', 'web2 db1'],
  ['*.example.*', 'web1.example.org'],
  ['~(db|web)\\d$', 'web2 db1'],
  [['db', 'web2'], 'db1 web2'],
  ['nothing', ''],
  ['{{ target }}', undefined],
])('the pattern %s selects %s', (pattern, expected) => {
  const { inventory } = load('');
  const hosts = selectHosts(inventory, fromPlain(pattern, inventory.at));
  expect(hosts?.map(({ name }) => name).sort()).toEqual(expected?.split(' ').filter(Boolean).sort());
});
