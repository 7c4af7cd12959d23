import { expect, test } from '@jest/globals';
import { encode } from '../../src/core/encoding.js';
import { checkFiles, places, testRule, type InvalidCase } from '../support/rule-tester.js';

const ini = (text: string) => ({ 'hosts.ini': `[web]\nweb1 ansible_host=10.0.0.1\n${text}\n` });
const yaml = (text: string) => ({ 'hosts.yml': `all:\n${text}\n` });
const saved = (groups: string, hostvars = '') => ({
  'inventory.json': `{"web": {"hosts": ["web1"]},\n${groups}"_meta": {"hostvars": {${hostvars}}}}\n`,
});
const FOLDER = { 'ansible.cfg': '[defaults]\ninventory = inventory\n', 'inventory/hosts': '[web]\nweb1\n' };

/** A fault on the last line of `wrong`. */
function on(
  make: (text: string) => Record<string, string>,
  wrong: string,
  message: RegExp,
  right?: string,
): InvalidCase {
  const [[path, text]] = Object.entries(make(wrong)) as [[string, string]];
  return {
    files: make(wrong),
    at: [`${path}:${text.trimEnd().split('\n').length}`],
    message,
    fixed: right === undefined ? undefined : make(right),
  };
}

testRule('syntax/ini', {
  valid: {
    'comments, quotes and an empty value': ini('; note\nweb2 a="x y" b= # note\n[db] # note\n[db:vars]\na = b c'),
    'an IPv6 address with a port': ini('[2001:db8::1]:22'),
  },
  invalid: {
    'a blank in a header': on(ini, '[web servers]', /holds a space/, '[web_servers]'),
    'a non-breaking space in a header': on(ini, '[db\u00a0]', /non-breaking/, '[db]'),
    'an unclosed header': on(ini, '[db', /closing bracket/, '[db]'),
    'a misspelt suffix': on(ini, '[web:var]', /did you mean "vars"/, '[web:vars]'),
    'a semicolon comment': on(ini, 'web2 ; old', /";" comment/, 'web2 # old'),
    'a semicolon comment after a header': on(ini, '[db] ; old', /";" comment/, '[db] # old'),
    'blanks around =': on(ini, 'web2 port = 1', /blanks around/, 'web2 port=1'),
    'a blank after =': on(ini, 'web2 user= deploy', /blanks around/, 'web2 user=deploy'),
    'an unquoted template': on(ini, 'web2 a={{ b }}', /template/, 'web2 a="{{ b }}"'),
    'a colon for =': on(ini, 'web2 ansible_host: 10.0.0.2', /colon/, 'web2 ansible_host=10.0.0.2'),
    'a colon for = under :vars': on(ini, '[web:vars]\nuser: deploy', /colon/, '[web:vars]\nuser=deploy'),
    'a bare address': on(ini, 'web2 10.0.0.2', /without a variable name/, 'web2 ansible_host=10.0.0.2'),
    'curly quotes': on(ini, 'web2 motd=“a b”', /curly/, 'web2 motd="a b"'),
    'a host that ends in a colon': on(ini, 'web2:', /ends in a colon/, 'web2'),
    'a dash before a host': on(ini, '- web2', /dash/, 'web2'),
    'an unclosed quote': on(ini, 'web2 a="b', /never closed/),
    'a continued line': on(ini, 'web2 a=1 \\', /continued/),
    'variables under :children': on(ini, '[prod:children]\nweb a=1', /not the name of one group/),
    'a set inside a set': on(ini, "[web:vars]\na={{ 'b' }}", /Python set/),
  },
});

testRule('syntax/encoding', {
  valid: { 'a Latin-1 comment': { 'hosts.ini': encode('# caf\xe9\n[web]\nweb1 ansible_user=a\n', 'latin1') } },
  invalid: {
    'a byte order mark before a header': {
      files: { 'hosts.ini': `\ufeff${ini('')['hosts.ini']}` },
      at: ['hosts.ini:1'],
      message: /byte order mark/,
    },
    'UTF-16': {
      files: { 'hosts.ini': encode(ini('')['hosts.ini'], 'utf-16le') },
      at: ['hosts.ini:1'],
      message: /UTF-16/,
    },
  },
});

testRule('syntax/limit', {
  valid: { 'a large range': ini('n[1:5000]') },
  invalid: {
    'groups nested too deep': {
      files: ini(
        Array.from({ length: 201 }, (_, level) => `[g${level}:children]\n${level ? `g${level - 1}` : ''}`).join('\n'),
      ),
      at: ['hosts.ini:3'],
    },
    'ranges that multiply': on(ini, 'n[1:9999][1:9999]', /250,000 hosts/),
    'hosts past the limit, however they are written': {
      files: { 'hosts.ini': '[web]\nn[1:250000] ansible_user=a\nlast\nfurther\n' },
      at: ['hosts.ini:3'],
      message: /limit of 250000 hosts/,
    },
  },
});

testRule('ansible/undefined-group', {
  valid: {
    'a group declared further down': ini('[prod:children]\ndb\n[db]'),
    'a group from an earlier file': { ...FOLDER, 'inventory/roles.ini': '[prod:children]\nweb\n' },
    'a group that a plugin may make': {
      ...FOLDER,
      'inventory/aws_ec2.yml': 'plugin: aws_ec2\n',
      'inventory/roles.ini': '[prod:children]\ntag_web\n',
    },
  },
  invalid: {
    'a child named like its parent, which is not proposed': on(ini, '[frontend:children]\nfrontend1', /not defined$/),
    'a misspelt child': on(
      ini,
      '[frontend]\n[prod:children]\nfrontent',
      /did you mean/,
      '[frontend]\n[prod:children]\nfrontend',
    ),
    'variables for no group': { files: ini('[db:vars]\na=1'), at: ['hosts.ini:3'] },
    'hosts as children, once': {
      files: ini('[prod:children]\nweb1\n10.0.0.2'),
      at: ['hosts.ini:4'],
      message: /a host and not a group/,
    },
    'children of a later file, once': {
      files: { ...FOLDER, 'inventory/a.ini': '[prod:children]\nweb\ndb\n', 'inventory/z.ini': '[db]\ndb1\n' },
      at: ['inventory/a.ini:2'],
      message: /read later/,
    },
  },
});

testRule('ansible/group-cycle', {
  valid: { 'a diamond': ini('[a:children]\nweb\n[b:children]\nweb\na') },
  invalid: {
    'its own child': on(ini, '[web:children]\nweb', /own child/),
    'all as a child': on(yaml, '  children:\n    web:\n      children:\n        all:', /already contains/),
  },
});

testRule('ansible/invalid-range', {
  valid: { 'letters, padding and a step': ini('r[a:c]-[01:09:2]') },
  invalid: {
    'a dash': on(ini, 'n[1-3]', /start:end/, 'n[1:3]'),
    'unequal padding': on(ini, 'n[01:100]', /padded/, 'n[001:100]'),
    'backward letters in YAML': on(yaml, '  hosts:\n    n[c:a]:', /backwards/, '  hosts:\n    n[a:c]:'),
  },
});

testRule('ansible/invalid-structure', {
  valid: { 'empty sections and a single name': yaml('  hosts: web1\n  vars:\n  children: {}') },
  invalid: {
    'a list of hosts': {
      files: yaml('  hosts:\n  - a\n  - b'),
      at: ['hosts.yml:2'],
      fixed: yaml('  hosts:\n    a:\n    b:'),
    },
    'an address as a value': on(
      yaml,
      '  hosts:\n    a: 10.0.0.1',
      /followed by text/,
      '  hosts:\n    a:\n      ansible_host: 10.0.0.1',
    ),
    'a variable level with its host': on(yaml, '  hosts:\n    a:\n    ansible_host: 10.0.0.1', /indented like a host/),
    'a number as a name': on(yaml, '  hosts:\n    101:', /a number/, '  hosts:\n    "101":'),
    'a child that is a list': on(yaml, '  children:\n    web: [a]', /must be a mapping/),
    'a priority that is text': on(ini, '[web:vars]\nansible_group_priority=high', /whole number/),
    'TOML hosts as an array': {
      files: { 'hosts.toml': '[all.vars]\na = 1\n[web]\nhosts = ["a"]\n' },
      at: ['hosts.toml:4'],
    },
    'a repeated key where that is an error': {
      files: { ...yaml('  hosts:\n    a:\n    a:'), 'ansible.cfg': '[defaults]\nduplicate_dict_key = error\n' },
      at: ['hosts.yml:4'],
    },
  },
});

testRule('ansible/wrong-format', {
  valid: {
    'INI in a .yml file': { 'hosts.yml': ini('')['hosts.ini'] },
    'YAML with no extension': { hosts: 'all:\n  hosts:\n    a:\n' },
  },
  invalid: {
    'YAML as .ini': {
      files: { 'hosts.ini': '---\nall:\n  hosts:\n    a:\n' },
      at: ['hosts.ini:1'],
      help: /hosts\.yml/,
    },
    'a reader that is switched off': {
      files: { ...ini(''), 'ansible.cfg': '[inventory]\nenable_plugins = yaml\n' },
      at: ['hosts.ini:1'],
      severity: 'warning',
    },
  },
});

testRule('ansible/invalid-vars-file', {
  valid: {
    'an empty file, and a broken one that is never opened': {
      ...ini('[db]'),
      'group_vars/web.yml': '# none\n',
      'group_vars/db.yml': 'a=1\n',
    },
  },
  invalid: {
    'name=value': {
      files: { ...ini(''), 'group_vars/web': 'a=1\nb = 2\n' },
      at: ['group_vars/web:1'],
      fixed: { 'group_vars/web': 'a: 1\nb: 2\n' },
    },
    'a list': {
      files: { ...ini(''), 'host_vars/web1.yml': '---\n- a: 1\n' },
      at: ['host_vars/web1.yml:2'],
      message: /a list/,
    },
  },
});

testRule('ansible/odd-host-name', {
  valid: {
    'addresses, users and accents': ini('2001:db8::1\nroot@web2\nhôte\nweb3:2222'),
    'an alias': ini('rack:vars ansible_host=10.0.0.9'),
  },
  invalid: {
    'a variable': on(ini, 'ansible_user=deploy', /"ansible_user" stands among/),
    commas: on(ini, 'web2,web3', /one host/, 'web2\nweb3'),
    'a user and a port': on(ini, 'root@web2:22', /user and port/, 'web2 ansible_user=root ansible_port=22'),
    'a non-breaking space': on(ini, 'web2\u00a0ip=10.0.0.2', /non-breaking/, 'web2 ip=10.0.0.2'),
    'a header with no opening bracket': on(ini, 'db]', /name of a host/),
    'a byte order mark before a comment': {
      files: { 'hosts.ini': `\ufeff# note\n${ini('')['hosts.ini']}` },
      at: ['hosts.ini:1'],
      message: /byte order mark/,
    },
  },
});

testRule('ansible/missing-colons', {
  valid: {
    'one bare name': yaml('  hosts:\n    web1'),
    'a key with a blank': yaml('  hosts:\n    My Phone:\n      ansible_host: 10.0.0.1'),
  },
  invalid: {
    hosts: { files: yaml('  hosts:\n    a\n    b'), at: ['hosts.yml:3'], fixed: yaml('  hosts:\n    a:\n    b:') },
    children: { files: yaml('  children:\n    a\n    b'), at: ['hosts.yml:3'], message: /one group/ },
    'an INI line': on(yaml, '  hosts:\n    a ansible_host=10.0.0.1', /name=value/),
  },
});

testRule('ansible/misplaced-key', {
  valid: {
    anchors: {
      'hosts.yml': 'common: &common\n  ansible_user: a\nall:\n  ports: &ports [1]\n  hosts:\n    a: *common\n',
    },
    'an empty misspelt section': yaml('  hosts:\n    a:\n  var:'),
  },
  invalid: {
    'host for hosts': {
      files: yaml('  host:\n    a:\n      ansible_host: h'),
      at: ['hosts.yml:2'],
      fixed: yaml('  hosts:\n    a:\n      ansible_host: h'),
    },
    'variables outside vars, once': {
      files: yaml('  hosts:\n    a:\n  x: 1\n  y: 2'),
      at: ['hosts.yml:4'],
      help: /under "vars"/,
    },
    'a group outside children': {
      files: yaml('  hosts:\n    a:\n  web:\n    hosts:\n      b:'),
      at: ['hosts.yml:4'],
      help: /under "children"/,
    },
    'hosts at the top': { files: { 'hosts.yml': 'hosts:\n  a:\n    ansible_host: h\n' }, at: ['hosts.yml:1'] },
    'a variable at the top': on(yaml, '  hosts:\n    a:\nansible_user: b', /where a group does/),
    'vars under hosts': {
      files: yaml('  hosts:\n    a:\n    vars:\n      x: 1'),
      at: ['hosts.yml:4'],
      severity: 'error',
    },
  },
});

testRule('ansible/mangled-ini-value', {
  valid: {
    'host lines': ini(`web2 a='x#y' b='C:\\temp' c='["a"]' d=[1,2] e=a\\ b ip=10.0.0.2#old`),
    ':vars lines': ini(
      '[web:vars]\na=5 # note\nb=Server #1\nc=-o A=b -o C=d\nd=quiet console=tty0\ne=x#y\nf="x" # note\ng=C:\\temp',
    ),
  },
  invalid: {
    'a # in a word': on(ini, 'web2 colour=a#b', /cut off/, "web2 colour='a#b'"),
    backslashes: on(ini, 'web2 path=C:\\temp', /backslashes/, "web2 path='C:\\temp'"),
    'a list of text': on(ini, 'web2 a=["b"]', /inner quotes/, `web2 a='["b"]'`),
    'curly quotes': on(ini, 'web2 a=“b”', /curly/, 'web2 a="b"'),
    'a comment under :vars': on(ini, '[web:vars]\na=b # note', /comment/, '[web:vars]\n# note\na=b'),
    'two variables under :vars': on(ini, '[web:vars]\na=1 b=2', /"b" is not set/),
  },
});

testRule('ansible/retyped-ini-value', {
  valid: {
    'numbers that lose nothing that matters': ini(
      'web2 ratio=0.50 size=1e6 version=1.21 app_version=1.20.0\n[web:vars]\nversion="1.20"',
    ),
  },
  invalid: {
    'a quoted version on a host line': on(ini, 'web2 version="1.20"', /1\.2,/, `web2 version="'1.20'"`),
    'a commit': on(ini, '[web:vars]\ncommit=12e4', /120000\.0/, '[web:vars]\ncommit="12e4"'),
  },
});

testRule('ansible/empty-range', {
  valid: { 'a range of one': ini('n[3:3]') },
  invalid: { 'a backward range': on(ini, 'n[3:1]', /no hosts/, 'n[1:3]') },
});

testRule('ansible/lost-port', {
  valid: { 'the same port again': ini('web2:2222\n[db]\nweb2:2222\nweb1:22') },
  invalid: { 'a port on the second mention': on(ini, '[db]\nweb1:2222', /port 22$/) },
});

testRule('ansible/stray-file', {
  valid: {
    'ignored, empty and bare files': {
      ...FOLDER,
      'inventory/hosts.bak': 'a\n',
      'inventory/empty': '',
      'inventory/more': 'web2\n',
    },
    'a folder that is not used as a source': {
      'inventory/hosts': '[web]\nweb1\n',
      'inventory/hosts.old': '[web]\nweb2\n',
    },
  },
  invalid: {
    'an old copy': {
      files: { ...FOLDER, 'inventory/hosts.old': '[web]\nweb2\n' },
      at: ['inventory/hosts.old:1'],
      severity: 'warning',
    },
    'a manifest': {
      files: { ...FOLDER, 'inventory/patch.yml': 'metadata:\n  name: a\n' },
      at: ['inventory/patch.yml:1'],
      severity: 'notice',
    },
  },
});

testRule('ansible/unlisted-hostvars', {
  valid: { 'a listed host': saved('', '"web1": {}') },
  invalid: {
    'two hosts, once': {
      files: saved('', '"Web1": {}, "b": {}'),
      at: ['inventory.json:2'],
      message: /did you mean "web1"/,
    },
  },
});

testRule('ansible/phantom-host', {
  valid: { 'empty lists': saved('"db": [], "mq": {"hosts": []},') },
  invalid: {
    'an empty object': { files: saved('"db": {},'), at: ['inventory.json:2'], fixed: saved('"db": { "hosts": [] },') },
  },
});

testRule('ansible/invalid-group-name', {
  valid: {
    'where ansible.cfg accepts them': {
      ...ini('[a-b]'),
      'ansible.cfg': '[defaults]\nforce_valid_group_names = ignore\n',
    },
  },
  invalid: {
    'hyphens once, and each odder name': {
      files: ini('[a-b]\n[c-d]\n[e%]'),
      at: ['hosts.ini:3', 'hosts.ini:5'],
      severity: 'notice',
    },
  },
});

test.each([
  ini('web2 ansible_password=Xy7#Zq9plant'),
  ini('web2 ansible_password=Xy7 Zq9plant'),
  ini('web2 ansible_password="Zq9plant'),
  ini('ansible_password=Zq9plant[1'),
  ini('ansible_password=Zq9plant'),
  { ...FOLDER, 'inventory/credentials/token.creds': 'Zq9plant\n' },
])('a fault beside a password does not repeat it (%#)', async (files) => {
  const report = await checkFiles(files);
  expect(places(report)).not.toEqual([]);
  expect(JSON.stringify(report)).not.toContain('Zq9plant');
});

test('a comment that spoils an address is one error, which names the cause', async () => {
  const report = await checkFiles(ini('[db]\ndb1\n[db:vars]\nansible_host=10.0.0.5 # note'));
  expect(places(report)).toEqual(['error ansible/mangled-ini-value hosts.ini:6']);
});
