import { describe, expect, test } from '@jest/globals';
import {
  inventoryWith as inventory,
  nodePools,
  tfvarsWith as tfvars,
  variablesWith as variables,
} from '../../src/installers/viya4/examples.js';
import { KUBEADM_TEMPLATE, POOL_TEMPLATES } from '../../src/installers/viya4/upstream.js';
import { also, checkFiles, places, testRule } from '../support/rule-tester.js';

const R = '10.20.0.200-10.20.0.220';
const GLOBAL = `"range-global: ${R}"`;
const vars = (line: number) => `ansible-vars.yaml:${line}`;
const tf = (line: number) => `terraform.tfvars:${line}`;
/** The key is on line 5. */
const addresses = (value: string) => variables({ kubernetes_loadbalancer_addresses: value });
const items = (...all: string[]) => addresses(all.map((item) => `\n  - ${item}`).join(''));
const metallb = (value: string) =>
  variables({ kubernetes_loadbalancer: 'metallb', kubernetes_loadbalancer_addresses: value });
const found = async (files: Record<string, string>) => places(await checkFiles(files));

testRule('viya4/kube-vip-addresses', {
  valid: {
    'keyed items': also(
      ['kube-vip/ignored-option'],
      items(`"range-global : ${R} # office"`, '"cidr-dev: fd00::/120"', `"allow-share-global: 'true'"`),
    ),
    'a template': items('"{{ pool }}"'),
    'bare ranges for MetalLB': metallb(`["${R}"]`),
  },
  invalid: {
    'a bare range': {
      files: items(R),
      at: [vars(6)],
      severity: 'error',
      help: /cannot unmarshal string/,
      fixed: items(GLOBAL),
    },
    'bare CIDRs': {
      files: items('10.20.1.0/28', '"10.20.2.0/28"'),
      at: [vars(6)],
      fixed: items('"cidr-global: 10.20.1.0/28,10.20.2.0/28"'),
    },
    'no space': { files: items(`"range-global:${R}"`), at: [vars(6)], fixed: items(GLOBAL) },
    'an equals sign': { files: items(`range-global=${R}`), at: [vars(6)], fixed: items(GLOBAL) },
    'a string': { files: addresses(R), at: [vars(5)], fixed: addresses(`[${GLOBAL}]`) },
    'a keyed string': { files: addresses(GLOBAL), at: [vars(5)], fixed: addresses(`[${GLOBAL}]`) },
    'a mapping': { files: addresses(`\n  range-global: ${R}`), at: [vars(5)], severity: 'error' },
    'a bare item beside a keyed one': {
      files: items(GLOBAL, '10.20.1.1-10.20.1.9'),
      at: [vars(7)],
      help: /not valid YAML/,
      fixed: {},
    },
    'one unquoted item': {
      files: items(`range-global: ${R}`),
      at: [vars(6)],
      severity: 'warning',
      fixed: items(GLOBAL),
    },
    'an unquoted item beside another': {
      files: items(GLOBAL, 'cidr-dev: 10.20.1.0/28'),
      at: [vars(7)],
      severity: 'error',
    },
    'a leading space': {
      files: items(GLOBAL, '" cidr-dev: 10.20.1.0/28"'),
      at: [vars(7)],
      fixed: items(GLOBAL, '"cidr-dev: 10.20.1.0/28"'),
    },
    'a boolean': {
      files: items(GLOBAL, '"allow-share-global: true"'),
      at: [vars(7)],
      fixed: items(GLOBAL, `"allow-share-global: 'true'"`),
    },
    'a list as a value': { files: items('"cidr-global: [10.20.1.0/28]"'), at: [vars(6)], severity: 'error' },
    'a repeated key': {
      files: items(GLOBAL, '"range-global: 10.20.1.1-10.20.1.9"'),
      at: [vars(7)],
      severity: 'warning',
    },
    'a key alone': { files: items('"range-global:"'), at: [vars(6)], severity: 'warning' },
    null: { files: addresses('\n'), at: [vars(5)], severity: 'error' },
    'a variable that holds a bare range': {
      files: { ...inventory({ 'all:vars': `pool=${R}` }), ...items('"{{ pool }}"') },
      at: ['inventory:12'],
    },
    'a bare range for Terraform': { files: tfvars({ cluster_lb_addresses: `["${R}"]` }), at: [tf(5)], fixed: tfvars() },
    'an empty list for Terraform': { files: tfvars({ cluster_lb_addresses: '[]' }), at: [tf(5)], severity: 'error' },
  },
});

test.each<[string, Record<string, string>, string[]]>([
  ['healthy files', { ...variables(), ...inventory(), ...tfvars() }, []],
  ['a range that ends in .255', items(GLOBAL, '"range-development: 10.20.1.254-10.20.1.255"'), []],
  ...['[]', '""', '[""]'].map((value): [string, Record<string, string>, string[]] => [
    `${value} for kube-vip`,
    addresses(value),
    [`warning kube-vip/no-addresses ${vars(5)}`],
  ]),
  ['a short end', items('"range-global: 10.20.0.200-220"'), [`error kube-vip/invalid-address ${vars(6)}`]],
  [
    'a hidden range',
    items('"cidr-global: 10.20.1.0/28"', `"range-dev: ${R}"`),
    [`warning kube-vip/unused-range ${vars(7)}`],
  ],
  [
    'an option of a later provider',
    items(GLOBAL, '"search-order: desc"'),
    [`notice kube-vip/ignored-option ${vars(7)}`],
  ],
  ...[`[${GLOBAL}]`, '[10.20.0.200]', '[]', R, '~'].map((value): [string, Record<string, string>, string[]] => [
    `${value} for MetalLB`,
    metallb(value),
    [`error metallb/invalid-address ${vars(5)}`],
  ]),
  ['overlaps for MetalLB', metallb(`[${R}, 10.20.0.208/28]`), [`error metallb/overlapping-addresses ${vars(5)}`]],
  ['the VIP in a pool', items('"cidr-global: 10.20.0.8/30"'), [`warning cluster/pool-contains-api ${vars(6)}`]],
  [
    'the NFS server in a pool',
    { ...variables({ nfs_ip: '10.20.0.201' }), ...inventory({ nfs: '10.20.0.201' }) },
    [`warning cluster/pool-contains-node ${vars(6)}`],
  ],
  [
    'a node with the VIP',
    { ...variables(), ...inventory({ k8s_node: '10.20.0.10' }) },
    [`warning cluster/virtual-address ${vars(2)}`],
  ],
  [
    'subnets that overlap',
    variables({ kubernetes_pod_subnet: '10.43.0.0/17' }),
    [`warning cluster/range-overlap ${vars(8)}`],
  ],
  [
    'no control plane',
    { ...variables(), ...inventory({ k8s_control_plane: '' }) },
    ['error cluster/no-control-plane inventory:1'],
  ],
  ['no worker', { ...variables(), ...inventory({ k8s_node: '' }) }, ['warning cluster/no-worker inventory:4']],
  [
    'two control plane hosts',
    inventory({ k8s_control_plane: '10.20.0.11\n10.20.0.12' }),
    ['warning cluster/etcd-quorum inventory:1'],
  ],
  [
    'an empty control plane pool',
    tfvars({ node_pools: nodePools({ control_plane: '{ cpus = 2 }' }) }),
    [`error cluster/no-control-plane ${tf(11)}`],
  ],
  [
    'one static address twice',
    tfvars({ node_pools: nodePools({ system: '{ ip_addresses = ["10.20.0.6"] }' }) }),
    [`error cluster/duplicate-address ${tf(7)}`],
  ],
  [
    'a misspelt node_pools',
    tfvars({ node_pools: undefined, node_pool: nodePools() }),
    [`error viya4/node-pools ${tf(10)}`],
  ],
  [
    'no prefix',
    { ...tfvars({ prefix: undefined }), 'oss-k8s.sh': '', 'variables.tf': '' },
    [`warning viya4/missing-setting ${tf(1)}`],
  ],
  [
    'a broken file',
    { 'ansible-vars.yaml': 'kubernetes_loadbalancer: x\nkubernetes_cri: a: b\n' },
    [`error syntax/yaml ${vars(2)}`],
  ],
])('%s', async (_, files, expected) => {
  expect(await found(files)).toEqual(expected);
});

const setting = (name: string, wrong: string, right?: string) => {
  const files = variables({ [name]: wrong });
  const line = files['ansible-vars.yaml']!.split('\n').findIndex((text) => text.startsWith(`${name}:`)) + 1;
  return { files, at: [vars(line)], severity: 'error' as const, ...(right && { fixed: variables({ [name]: right }) }) };
};
testRule('viya4/invalid-setting', {
  valid: {
    'edge values': variables({
      kubernetes_cri_version: '""',
      kubernetes_vip_fqdn: '10.20.0.10',
      kubernetes_service_subnet: '10.96.0.0/12',
      vm_os: 'anything',
    }),
    'a role that the owner added': {
      ...variables({ kubernetes_cni: 'cilium' }),
      'oss-k8s.sh': '',
      'roles/kubernetes/cni/cilium/tasks/main.yaml': '[]\n',
    },
    'a name that Terraform builds': tfvars({ cluster_vip_fqdn: '""', cluster_domain: '"example.com"' }),
  },
  invalid: {
    'a hyphen': setting('kubernetes_loadbalancer', 'kube-vip', 'kube_vip'),
    'an empty role': setting('kubernetes_loadbalancer', '""'),
    'another plugin': setting('kubernetes_cni', 'flannel'),
    'a deployment type': setting('deployment_type', 'baremetal', 'bare_metal'),
    'a v': setting('kubernetes_version', 'v1.32.7', '1.32.7'),
    'a minor release': setting('kubernetes_version', '1.32'),
    "a v before kube-vip's": setting('kubernetes_vip_version', '"v0.7.1"', '"0.7.1"'),
    'a VIP with a prefix': setting('kubernetes_vip_ip', '10.20.0.10/24', '10.20.0.10'),
    'a URL': setting('kubernetes_vip_fqdn', 'https://API.example.com:6443', 'api.example.com'),
    'an empty subnet': setting('kubernetes_pod_subnet', '""'),
    'a small pod subnet': setting('kubernetes_pod_subnet', '10.42.0.0/25'),
    'a large service subnet': setting('kubernetes_service_subnet', '10.0.0.0/11'),
    docker: { ...setting('kubernetes_cri', 'docker'), severity: 'warning' },
    'what Terraform lets through': {
      files: tfvars({ cluster_lb_type: '"MetalLB"' }),
      at: [tf(15)],
      fixed: tfvars({ cluster_lb_type: '"metallb"' }),
    },
  },
});

testRule('viya4/missing-setting', {
  valid: {
    'a value in the inventory': {
      ...variables({ nfs_ip: undefined }),
      ...inventory({ 'all:vars': 'nfs_ip=10.20.0.6' }),
    },
    'a value in another tfvars file': { ...tfvars({ prefix: undefined }), 'site.auto.tfvars': 'prefix = "a"\n' },
    'a misspelt name, which is one fault': also(
      ['viya4/misspelt-setting'],
      variables({
        kubernetes_loadbalancer: undefined,
        kubernetes_load_balancer: 'metallb',
      }),
    ),
    'a domain': tfvars({ cluster_vip_fqdn: undefined, cluster_domain: '"example.com"' }),
  },
  invalid: {
    'no load balancer': {
      files: variables({ kubernetes_loadbalancer: undefined }),
      at: [vars(1)],
      severity: 'warning',
    },
    'a null VIP': { files: tfvars({ cluster_vip_ip: 'null' }), at: [tf(3)] },
    'no addresses': { files: tfvars({ cluster_lb_addresses: undefined }), at: [tf(1)] },
    'an NFS server that is not created': { files: tfvars({ create_nfs: 'false' }), at: [tf(6)] },
  },
});

testRule('viya4/misspelt-setting', {
  valid: {
    'other variables': variables({
      V4_CFG_RWX_FILESTORE_PATH: '/export',
      cr_ip: '""',
      kubernetes_arch: 'amd64',
      kubernetes_csi: 'nfs',
    }),
  },
  invalid: {
    'a typo': { files: variables({ node_taint: '{}' }), at: [vars(8)], fixed: variables({ node_taints: '{}' }) },
    "Terraform's name": {
      files: variables({ cluster_pod_subnet: '10.44.0.0/16' }),
      at: [vars(8)],
      message: /kubernetes_pod_subnet/,
    },
  },
});

const former = { kubernetes_vip_cloud_provider_range: R };
testRule('viya4/removed-setting', {
  valid: {
    'an early release': {
      files: variables(former),
      options: { installer: ['viya4@1.2.0'] },
      also: ['config/unknown-release'],
    },
  },
  invalid: {
    'beside the current keys': { files: variables(former), at: [vars(8)], severity: 'notice' },
    'in their place': {
      files: variables({ ...former, kubernetes_loadbalancer_addresses: undefined }),
      at: [vars(6)],
      severity: 'warning',
    },
  },
});

const old = variables({ kubernetes_version: '1.29.8' });
testRule('viya4/old-kubernetes', {
  valid: {
    'an earlier release': { files: old, options: { installer: ['viya4@3.15.0'] } },
    'an earlier template': { ...old, [KUBEADM_TEMPLATE]: 'apiVersion: kubeadm.k8s.io/v1beta3\n' },
  },
  invalid: {
    'a written version': { files: old, at: [vars(1)] },
    "Terraform's default": { files: tfvars({ cluster_version: undefined }), at: [tf(1)], message: /by default/ },
  },
});

testRule('viya4/cluster-dns', {
  valid: {
    'the tenth address': variables({ kubernetes_service_subnet: '10.96.0.0/16', kubernetes_cluster_dns: '10.96.0.10' }),
  },
  invalid: {
    "the sample's blank": {
      files: variables({ kubernetes_cluster_dns: '""' }),
      at: [vars(8)],
      fixed: variables({ kubernetes_cluster_dns: '"10.43.0.10"' }),
    },
    'another address of the range': { files: variables({ kubernetes_cluster_dns: '10.43.0.53' }), at: [vars(8)] },
  },
});

testRule('viya4/taint-effect', {
  valid: { 'any pattern': variables({ node_taints: '{"^gpu-\\\\d": ["a=b:NoExecute", "a:PreferNoSchedule"]}' }) },
  invalid: {
    'no effect': { files: variables({ node_taints: '{cas: [a=b]}' }), at: [vars(8)] },
    'a typo in a node pool': {
      files: tfvars({ node_pools: nodePools({ cas: '{ count = 1, node_taints = ["a=b:noschedule"] }' }) }),
      at: [tf(14)],
    },
  },
});

testRule('viya4/invalid-structure', {
  valid: {
    'a quoted count and a further key': tfvars({ node_pools: nodePools({ cas: '{ count = "1", owner = "sas" }' }) }),
  },
  invalid: {
    'labels as a list': { files: variables({ node_labels: '[a=b]' }), at: [vars(8)], severity: 'error' },
    "a server's name": { files: tfvars({ postgres_servers: '{ Risk_DB = {} }' }), at: [tf(15)], severity: 'error' },
    'a misspelt key': {
      files: tfvars({ node_pools: nodePools({ cas: '{ count = 1, memroy = 8 }' }) }),
      at: [tf(14)],
      severity: 'warning',
    },
  },
});

testRule('viya4/literal-password', {
  valid: {
    empty: variables({ ansible_password: '""' }),
    vaulted: variables({ ansible_password: '!vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  6162' }),
  },
  invalid: { 'a password': { files: variables({ ansible_password: 'plum-tree-41' }), at: [vars(8)] } },
});

testRule('viya4/node-pools', {
  valid: { 'three pools': tfvars() },
  invalid: {
    'two pools': { files: tfvars({ node_pools: nodePools({ compute: undefined }) }), at: [tf(10)] },
    'a hyphen': {
      files: tfvars({ node_pools: nodePools({ control_plane: undefined, 'control-plane': '{ count = 3 }' }) }),
      at: [tf(13)],
    },
    none: { files: tfvars({ node_pools: undefined }), at: [tf(1)], severity: 'error' },
  },
});

testRule('viya4/node-pool-size', {
  valid: {
    'a pool that is switched off': tfvars({ node_pools: nodePools({ cas: '{ count = 0 }' }) }),
    'a count among the defaults': tfvars({ node_pools: nodePools({ cas: '{}' }), node_pool_defaults: '{ count = 1 }' }),
  },
  invalid: {
    'no size': { files: tfvars({ node_pools: nodePools({ cas: '{ cpus = 8 }' }) }), at: [tf(14)] },
    'two sizes': {
      files: tfvars({ node_pools: nodePools({ cas: '{ count = 2, ip_addresses = ["10.20.0.31"] }' }) }),
      at: [tf(14)],
    },
  },
});

const staticPool = (address: string) => nodePools({ cas: `{ ip_addresses = ["${address}"] }` });
testRule('viya4/static-network', {
  valid: {
    'the default netmask': tfvars({ node_pools: staticPool('10.20.9.1') }),
    DHCP: tfvars({ nfs_ip: undefined, dns_servers: undefined }),
  },
  invalid: {
    'a dotted netmask': { files: tfvars({ netmask: '"255.255.255.0"' }), at: [tf(15)], severity: 'error' },
    'no DNS servers': { files: tfvars({ dns_servers: undefined }), at: [tf(7)] },
    'an address outside': { files: tfvars({ node_pools: staticPool('10.20.9.1'), netmask: '24' }), at: [tf(14)] },
    'a wrong gateway': { files: tfvars({ node_pools: staticPool('10.20.9.1'), gateway: '"10.30.0.1"' }), at: [tf(8)] },
    'no address': { files: tfvars({ node_pools: staticPool('10.20.0.310') }), at: [tf(14)], severity: 'error' },
  },
});

testRule('viya4/unfilled-sample', {
  valid: { 'a comment': inventory({ k8s_node: '# FIXME - ENTER YOUR NODES\n10.20.0.21' }) },
  invalid: {
    'a placeholder': {
      files: inventory({ 'all:vars': 'postgres_server_name="<postgres_server_name>"' }),
      at: ['inventory:12'],
    },
  },
});

testRule('viya4/missing-parent-group', {
  valid: {
    'hosts listed again': {
      ...variables(),
      ...inventory({ 'k8s:children': undefined, k8s: '10.20.0.11\n10.20.0.21' }),
    },
  },
  invalid: {
    'workers left out': {
      files: inventory({ 'k8s:children': 'k8s_control_plane' }),
      at: ['inventory:7'],
      severity: 'error',
    },
    'no k8s at all': {
      files: { ...variables(), ...inventory({ 'k8s:children': undefined }) },
      at: ['inventory:1'],
      severity: 'error',
    },
    'an NFS server': { files: inventory({ nfs_server: '10.20.0.6' }), at: ['inventory:11'], severity: 'warning' },
  },
});

testRule('viya4/joined-twice', {
  valid: { 'a node that is the jump server too': inventory({ jump: '10.20.0.21' }) },
  invalid: { 'both roles': { files: inventory({ k8s_node: '10.20.0.21\n10.20.0.11' }), at: ['inventory:6'] } },
});

const database = (lines = '') => inventory({ postgres: '10.20.0.7', 'postgres:vars': lines });
const NAMED = { postgres_server_name: 'default', postgres_server_ssl: '"off"' };
testRule('viya4/postgres-variable', {
  valid: {
    'all among the extra variables': { ...database(), ...variables({ ...NAMED, postgres_server_version: '15' }) },
  },
  invalid: {
    'no version': {
      files: { ...database(''), ...variables(NAMED) },
      at: ['inventory:12'],
      severity: 'warning',
      message: /no "postgres_server_version"$/,
    },
    'no name': { files: { ...database(), ...variables() }, at: ['inventory:12'], severity: 'error' },
    'extra variables out of sight': { files: database(), at: ['inventory:12'], severity: 'warning' },
  },
});

testRule('viya4/postgres-ssl', {
  valid: {
    "the sample's form": also(
      ['viya4/postgres-variable'],
      database('postgres_server_ssl="off" # NOTE: Values - [on,off]'),
    ),
  },
  invalid: {
    'in the inventory': {
      files: database('postgres_server_ssl=enabled'),
      at: ['inventory:15'],
      also: ['viya4/postgres-variable'],
    },
    'for Terraform': { files: tfvars({ postgres_servers: '{ default = { server_ssl = true } }' }), at: [tf(15)] },
  },
});

const byName = inventory({ k8s_control_plane: 'cp1.example.com' });
const advertising = (value: string) => ({
  [KUBEADM_TEMPLATE]: `localAPIEndpoint:\n  advertiseAddress: "{{ ${value} }}"\n`,
});
testRule('viya4/advertise-address', {
  valid: {
    'no template': byName,
    'a template that uses a fact': { ...byName, ...advertising('ansible_default_ipv4.address') },
  },
  invalid: {
    'a name': {
      files: { ...byName, ...advertising('ansible_host | default(ansible_default_ipv4.address)') },
      at: ['inventory:2'],
    },
    'a stated release': {
      files: { ...byName, ...variables() },
      options: { installer: ['viya4@3.16.0'] },
      at: ['inventory:2'],
    },
  },
});

testRule('viya4/nfs-address', {
  valid: { 'a name': { ...variables(), ...inventory({ nfs: 'nfs.example.com' }) } },
  invalid: {
    'another address': {
      files: { ...variables(), ...inventory({ nfs: '10.20.0.60' }) },
      at: [vars(7)],
      severity: 'notice',
    },
  },
});

describe('recognition', () => {
  const copy = (entry: string) => ({
    ...inventory(),
    'playbooks/kubernetes-install.yaml': '- hosts: k8s_control_plane[0]\n  roles: [kubernetes/loadbalancer/kube_vip]\n',
    'ansible.cfg': '[defaults]\nroles_path = ./roles\n',
    'roles/kubernetes/loadbalancer/kube_vip/tasks/main.yaml':
      '- template: {src: kube-vip-cm.tmpl, dest: /tmp/kube-vip-cm.yaml}\n',
    [POOL_TEMPLATES.kube_vip]: `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: kubevip\ndata:\n{% for address in kubernetes_loadbalancer_addresses %}\n  ${entry}\n{% endfor %}\n`,
  });

  test("a copy of the project's template gives no second finding", async () => {
    expect(await found({ ...copy('{{ address }}'), ...items(GLOBAL, R) })).toEqual([
      `error viya4/kube-vip-addresses ${vars(7)}`,
    ]);
  });

  test('a template that adds the key makes a bare range right', async () => {
    expect(await found({ ...copy('range-global: {{ address }}'), ...items(R) })).toEqual([]);
  });

  test('a FIXME line is one finding', async () => {
    expect(await found({ ...variables(), ...inventory({ k8s_node: 'FIXME - ENTER YOUR NODES HERE!' }) })).toEqual([
      'error viya4/unfilled-sample inventory:5',
    ]);
  });

  test('the password appears nowhere in the report', async () => {
    const report = await checkFiles(variables({ ansible_password: 'plum-tree-41', kubernetes_cni: 'x' }));
    expect(report.findings).toHaveLength(2);
    expect(JSON.stringify(report)).not.toContain('plum-tree');
  });

  test('environments in one folder pair by name', async () => {
    const { clusters } = await checkFiles({
      'prod-ansible-vars.yaml': variables({ prefix: 'prod' })['ansible-vars.yaml']!,
      'lab-ansible-vars.yaml': variables({ prefix: 'lab' })['ansible-vars.yaml']!,
      'inventory-prod': inventory()['inventory']!,
      'inventory-lab': inventory({ k8s_node: '10.20.0.99' })['inventory']!,
    });
    expect(Object.fromEntries(clusters.map(({ name, nodes }) => [name, nodes.worker]))).toEqual({
      prod: ['10.20.0.21'],
      lab: ['10.20.0.99'],
    });
  });

  test.each<[string, Record<string, string>]>([
    ['an unrelated ansible-vars.yaml', { 'ansible-vars.yaml': 'prefix: a\ndeployment_type: cloud\n' }],
    ['home-made variables', { 'vars.yml': 'kubernetes_cri: crio\nkubernetes_vip_ip: ""\n' }],
    ['a home-made inventory', { 'hosts.ini': '[k8s_control_plane]\na\n[k8s_node]\nb\n' }],
    ["a cloud module's variables", { 'terraform.tfvars': 'cluster_lb_type = "lb11"\nnode_pools = {}\n' }],
  ])('%s is not taken for it', async (_, files) => {
    const report = await checkFiles(files);
    expect([report.clusters, places(report)]).toEqual([[], []]);
  });
});

test('an address item whose key no ConfigMap may have is one error', async () => {
  const files = variables({ kubernetes_loadbalancer_addresses: '["range-a=a: 10.20.0.200-10.20.0.220"]' });
  const { findings } = await checkFiles(files);
  expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([{ rule: 'viya4/kube-vip-addresses' }]);
});
