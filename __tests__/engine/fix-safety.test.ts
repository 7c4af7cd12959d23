import { chownSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { applyFixes, defineRule, inventories, memoryWorkspace } from '../../src/index.js';
import { rke } from '../support/clusters.js';
import { checkFiles } from '../support/rule-tester.js';

type Files = Record<string, string>;

const HOSTS = { 'inventory/hosts': '[web]\nweb1 ansible_host=10.71.0.31\n' };
const variables = (text: string): Files => ({ ...HOSTS, 'inventory/group_vars/all.yml': text });
const ini = (text: string): Files => ({ 'hosts.ini': `[web]\nweb0 ansible_host=10.0.0.9\n${text}\n` });
const k3s = (text: string): Files => ({ 'etc/rancher/k3s/config.yaml': text });
const kubeadm = (text: string): Files => ({
  'kubeadm.yaml': `apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.34.3\n${text}\n`,
});
const terraform = (value: string): Files => ({
  'variables.tf': 'variable "dns" { type = list(string) }\n',
  'terraform.tfvars': `dns = ${value}\n`,
});
const kubespray = (text: string): Files => ({
  'inventory/hosts.ini':
    '[kube_control_plane]\ncp1\n[etcd]\ncp1\n[kube_node]\ncp1\n[k8s_cluster:children]\nkube_control_plane\nkube_node\n',
  'inventory/host_vars/cp1.yml': text,
});
const cluster = (text: string): Files => ({ 'cluster.yml': rke(['192.168.1.11'], '') + text });
const kubelet = (text: string) => cluster(`services:\n  kubelet:\n    extra_args:${text}\n`);
const pool = (item: string): Files => ({
  'pool.yaml': `apiVersion: metallb.io/v1beta1\nkind: IPAddressPool\nmetadata:\n  name: a\n  namespace: metallb-system\nspec:\n  addresses:\n    - ${item}\n`,
});
const hostsYaml = (text: string): Files => ({
  'hosts.yml': `all:\n  hosts:\n    web1:\n      ansible_host: 10.0.0.1\n${text}`,
});

// Each has a look-alike whose fix is safe, so that it is the hazard which makes the difference.
const CASES: [string, Files, Files][] = [
  ['a key that exists', k3s('tls-san:\n  - a.example\ntls_san:\n  - b.example\n'), k3s('tls_san:\n  - b.example\n')],
  ['two keys renamed alike', k3s('tls_san: [a.example]\nTLS-SAN: [b.example]\n'), k3s('TLS-SAN: [b.example]\n')],
  ['a flag that exists', kubelet('\n      max-pods: "9"\n      --max-pods: "8"'), kubelet('\n      --max-pods: "8"')],
  ['a key in braces', kubelet(' {max-pods: "9",\n      --max-pods: "8"}'), kubelet(' {--max-pods: "8"}')],
  ['a host that exists', hostsYaml('    web1\n    web3:\n'), hostsYaml('    web2\n    web3:\n')],
  ['an INI variable that exists', ini('[web:vars]\nhttp_port=80\nhttp_port: 81'), ini('[web:vars]\nhttp_port: 81')],
  ['a host variable that exists', ini('web1 http_port=80 http_port = 81'), ini('web1 http_port = 81')],
  ['a secret', variables('Qz: 1\ndb_password: "k7{{Qz}9x"\n'), variables('Qz: 1\ndb_name: "k7{{Qz}9x"\n')],
  ['a name that nothing defines', variables('db_name: "k7{{Qz}9x"\n'), variables('Qz: 1\ndb_name: "k7{{Qz}9x"\n')],
  ['a secret that needs quotes', variables('db_password: @abc\n'), variables('db_name: @abc\n')],
  [
    'a value that a template reads',
    kubespray('lan: 10.40.0.21/24\nip: "{{ lan }}"\nnetplan: ["{{ lan }}"]\n'),
    kubespray('ip: 10.40.0.21/24\n'),
  ],
  [
    'a value that a template file reads',
    { ...kubespray('ip: 10.40.0.21/24\n'), 'templates/net.j2': '{{ ip }}' },
    kubespray('ip: 10.40.0.21/24\n'),
  ],
  ['an aliased value', kubespray('lan: &lan 10.40.0.21/24\nip: *lan\n'), kubespray('ip: &lan 10.40.0.21/24\n')],
  ["a network's address", kubespray('ip: 10.40.0.0/24\n'), kubespray('ip: 10.40.0.21/32\n')],
  [
    'a URL without a port',
    kubeadm('controlPlaneEndpoint: https://api.example'),
    kubeadm('controlPlaneEndpoint: https://api.example:6443'),
  ],
  ['two words for a list', terraform('"10.71.0.2 10.71.0.3"'), terraform('"10.71.0.2"')],
  ['brackets for a list', terraform('"[]"'), terraform('"a"')],
  [
    'a wrapped key',
    variables('admin_pubkey: ssh-rsa AAAAB3NzaC1\nyc2EAAAADAQAB ops@laptop\nx: 1\n'),
    variables('a: 1\nadmin_mail ops@laptop\nx: 1\n'),
  ],
  ['wrapped options', variables('ssh_args: -o A=b -o\nProxyJump=gw\nx: 1\n'), variables('a: 1\nport=80\nx: 1\n')],
  [
    'a value on the next line',
    variables('domain:\nexample.org\nx: 1\n'),
    variables('a: 1\ndomains\n  - example.org\n'),
  ],
  ['a placeholder', variables('domain: @DOMAIN@\n'), variables('domain: @home\n')],
  [
    'a registry placeholder',
    cluster('private_registries:\n  - url: <registry>\n'),
    cluster('private_registries:\n  - url: https://r.example\n'),
  ],
  ['a bare pool address', pool('10.0.0.240'), pool('10.0.0.240-250')],
  ["one namespace's pool", pool('"cidr-team: 10.0.0.240/28"'), pool('"cidr-global: 10.0.0.240/28"')],
  ['a range that runs backwards', ini('web[3-1]'), ini('web[1-3]')],
  ['a second host with a port', ini('web1 db:2222'), ini('web1 ansible_port:2222')],
  ['a variable without a value', ini('web1 a = b=1'), ini('web1 a = 1')],
  ['a variable after a semicolon', ini('web1 a=1 ;b=2'), ini('web1 a=1 ; old')],
];

test.each(CASES)('--fix leaves %s', async (_, files, lookAlike) => {
  const { fixed, report } = await applyFixes({ workspace: memoryWorkspace(files) });
  expect(fixed.map(({ message }) => message)).toEqual([]);
  expect(report.findings).not.toEqual([]);
  expect((await applyFixes({ workspace: memoryWorkspace(lookAlike) })).fixed).not.toEqual([]);
});

test.each([
  ['a: old\n', 'value', 'new', true],
  ['a: old\nb: "{{ a }}"\n', 'value', 'new', false],
  ['a: &x old\nb: *x\n', 'value', 'new', false],
  ['a: <old>\n', 'value', 'old', false],
  ['a: b c\n', 'value', '[b c]', false],
  ['a: old\n', 'value', '"open', false],
  ['a: old\n', 'at', 'b', true],
  ['a: old\nb: 1\n', 'at', 'b', false],
  ['a: old\n', 'at', 'ansible_host', false],
] as const)("any rule's fix in %j, of the %s to %j, is safe: %s", async (text, part, replacement, safe) => {
  const rule = defineRule({
    id: 'team/bold',
    on: inventories,
    severity: 'error',
    summary: 'Nothing sets a.',
    check(inventory, report) {
      const at = inventory.variable(inventory.hosts.get('web1')!, 'a')![part];
      report({ at, message: 'It is set', fix: { safe: true, edits: [{ at, text: replacement }] } });
    },
  });
  const { findings } = await checkFiles(variables(text), { rules: [rule] });
  expect(findings.find((finding) => finding.rule === rule.id)?.fix?.safe).toBe(safe);
});

// Only root can make a file that belongs to someone else.
(process.getuid?.() === 0 ? test : test.skip)('--fix keeps the owner of a file', async () => {
  const root = mkdtempSync(join(tmpdir(), 'owner-'));
  const path = join(root, 'hosts.yml');
  writeFileSync(path, hostsYaml('    web2\n    web3:\n')['hosts.yml']);
  chownSync(path, 1234, 4321);
  await applyFixes({ root });
  const [text, { uid, gid }] = [readFileSync(path, 'utf8'), statSync(path)];
  rmSync(root, { recursive: true });
  expect([text.includes('web2:'), uid, gid]).toEqual([true, 1234, 4321]);
});
