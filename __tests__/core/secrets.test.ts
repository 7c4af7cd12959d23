import { expect, test } from '@jest/globals';
import { isSecretName, masked as hidden, maskedName, maskedProse, secretsOnLine } from '../../src/core/secrets.js';
import { didYouMean } from '../../src/core/suggest.js';
import { quote } from '../../src/core/wording.js';
import { SourceFile } from '../../src/core/source-file.js';

function masked(text: string): string {
  const file = new SourceFile('file', text);
  return text
    .split('\n')
    .map((line, index) => hidden(line, secretsOnLine(file, index + 1)))
    .join('\n');
}

test.each([
  'ansible_ssh_pass',
  'ansible_become_password',
  'agent-token',
  'authPass',
  'ssh_key',
  'certificateKey',
  'vault_db',
  'bgp_peerpass',
  'ansible_pasword',
  'join_toekn',
  'client_secert',
  'AWS_SECRET_ACCESS_KEY',
])('%s is secret', (name) => {
  expect(isSecretName(name)).toBe(true);
});

test.each([
  'ssh_key_path',
  'token-file',
  'ansible_ssh_private_key_file',
  'passthrough',
  'proxy_bypass',
  'secure',
  'private_key_size',
  'key',
  'public_key',
  'dict_key',
  'secrets-encryption',
  'ansible_user',
])('%s is not secret', (name) => {
  expect(isSecretName(name)).toBe(false);
});

test.each([
  'ansible_password: Zq7hidden',
  'ansible_password : "Zq7 hidden" # Zq7',
  'ansible_password:Zq7hidden',
  'ansible_password Zq7hidden',
  '# ansible_password: Zq7hidden',
  'web1 ansible_password=Zq7hidden ip=10.0.0.1',
  'web1 ansible_password="a b=Zq7" ip=10.0.0.1',
  'web1 ip=10.0.0.1 ansible_become_pass Zq7hidden',
  'web1 ansible_password=two Zq7words',
  'web1: { ansible_user: a, ansible_password: Zq7hidden }',
  '{"token": "Zq7hidden", "a": 1}',
  'vsphere_password = "Zq7hidden"',
  'args: --token Zq7hidden --debug',
  'proxy: http://me:Zq7hidden@proxy:3128',
  'ssh_key: |\n  Zq7hidden\n  Zq7more',
  'password:\n  Zq7hidden',
  'a:\n  ssh_key: |\nZq7hidden\nZq7more==',
  'tokens:\n- Zq7hidden',
  'key: |\n  -----BEGIN RSA PRIVATE KEY-----\n  Zq7hidden\n  -----END RSA PRIVATE KEY-----',
  'kind: Secret\nstringData:\n  anything: Zq7hidden',
  '- name: DB_PASSWORD\n  value: Zq7hidden',
  'note: ghp_Zq7hiddenhiddenhiddenhidden',
])('hides the secret in %j', (text) => {
  expect(masked(text)).not.toContain('Zq7');
});

test.each([
  'web1 ansible_host=10.0.0.1 ansible_user=root',
  'vault-1 ansible_host=10.0.0.1',
  'ssh_key_path: ~/.ssh/id_rsa',
  'ssh_key: ""',
  '[vault:children]',
  'ansible_password: "{{ vault_password }}"',
  'image: registry.example.com:5000/a/b:v1',
])('leaves %j alone', (text) => {
  expect(masked(text)).toBe(text);
});

test.each([
  ['ansible_password=Zq7hidden', 'ansible_password=********'],
  ['http://me:Zq7@proxy', 'http://me:***@proxy'],
  ['vault-1.example.org', 'vault-1.example.org'],
])('the name %s is shown as %s', (name, shown) => {
  expect(maskedName(name)).toBe(shown);
});

test('in a sentence only an assignment or what has the shape of a secret is hidden', () => {
  expect(maskedProse('Add a [db_password=abc] section, or port=22')).toBe(
    'Add a [db_password=***] section, or port=22',
  );
  expect(maskedProse('token: "abc123.0123456789abcdef" is too short')).toBe(`token: "${'*'.repeat(23)}" is too short`);
});

test('the secret of a flag ends at the next flag', () => {
  expect(masked('args: --agent-token abc --tls-sans a')).toBe('args: --agent-token *** --tls-sans a');
});

test('a quotation hides a secret that strayed into a name', () => {
  expect(quote('password: Zq7hidden')).toBe('"password: ********"');
});

test('what follows a secret keeps its column, and a block ends with its indent', () => {
  expect(masked('a password=abc ip=1')).toBe('a password=*** ip=1');
  expect(masked('ssh_key: |\n  abc\nuser: rke')).toBe('ssh_key: |\n  ********\nuser: rke');
});

test.each([
  ['extra-args', 'extra_args'],
  ['ExtraArgs', 'extra_args'],
  ['uesr', 'user'],
  ['extra_args', undefined],
  ['node3', undefined],
  ['host', undefined],
])('%s is a slip for %s', (name, meant) => {
  expect(didYouMean(name, ['extra_args', 'user', 'node1', 'node2', 'port'])).toBe(meant);
});
