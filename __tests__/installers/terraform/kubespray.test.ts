import { describe, expect, test } from '@jest/globals';
import { hetznerFile, openstackFile as stack } from '../../../src/installers/terraform/rules/examples.js';
import { testMarked } from '../../support/marked.js';
import { checkFiles, checkScenario, testRule } from '../../support/rule-tester.js';

const error = { severity: 'error' };
const warning = { severity: 'warning' };
const TFVARS = 'inventory/shop/cluster.tfvars';
const MODULE = 'contrib/terraform/openstack';
const GROUP_VARS = { 'inventory/shop/group_vars/all.yml': 'ntp_enabled: true\n' };
const NO_COUNTED_NODES = { number_of_k8s_nodes_no_floating_ip: '0' };
const GPU = '{ gpu = { az = "nova", flavor = "7", floating_ip = false } }';
const EXISTING = { use_neutron: '0', use_existing_network: 'true' };
const FLOATING = { number_of_k8s_masters: '3', number_of_k8s_masters_no_floating_ip: '0' };

/** A copy of the module that declares the healthy cluster's variables, all with the default 0, and `more`. */
function copy(more = '') {
  const names = stack()[TFVARS].match(/^\w+/gm);
  return { [`${MODULE}/variables.tf`]: names.map((name) => `variable "${name}" { default = 0 }\n`).join('') + more };
}

testMarked('terraform/no-dns-servers', {
  'a resolver': stack(),
  'an existing network': stack({ ...EXISTING, dns_nameservers: null }),
  'resolvers in a file beside it': {
    ...stack({ dns_nameservers: null }),
    'inventory/shop/dns.auto.tfvars': 'dns_nameservers = ["10.1.0.53"]\nfloatingip_pool = "a"\nflavor_k8s_node = "b"\n',
  },
  'resolvers in a plain file beside it': {
    ...stack({ dns_nameservers: null }),
    'inventory/shop/dns.tfvars': 'dns_nameservers = ["10.1.0.53"]\n',
  },
  'resolvers from a script': { ...stack({ dns_nameservers: null }), 'env.sh': 'export TF_VAR_dns_nameservers=$A\n' },
  'an empty list': [stack({ dns_nameservers: '[] #!' }), { message: /may/ }],
  'no list': stack({ subnet_cidr: '"10.1.0.0/24" #!', dns_nameservers: null }),
});

testMarked('terraform/subnet-address', {
  'no subnet to make': stack({ ...EXISTING, dns_nameservers: '["ns1"]' }),
  'a placeholder, which has its own rule': [
    stack({ dns_nameservers: '["<resolver>"]' }),
    { also: ['cluster/placeholder'] },
  ],
  'a name': [stack({ dns_nameservers: '["ns1.example.com"] #!' }), error],
  'an address that is blanked out': stack({ dns_nameservers: '["10.1.x.x"]' }),
  'an IPv6 subnet': stack({ subnet_cidr: '"fd00::/64" #!' }),
});

testMarked('terraform/default-count', {
  'every count written': stack(),
  "a copy's default of 0": { ...stack({ number_of_k8s_nodes: null }), ...copy() },
  'a count left out': [stack({ number_of_bastions: '1 #!', number_of_k8s_nodes: null }), { message: /nodes is 1/ }],
});

testMarked('terraform/ignored-host-map', {
  'counts of 0': stack({ k8s_nodes: GPU, ...NO_COUNTED_NODES }),
  'an empty map': stack({ k8s_nodes: '{}' }),
  'a count': stack({ k8s_nodes: GPU, number_of_k8s_nodes_no_floating_ip: '2 #!' }),
  'a default count': stack({ k8s_nodes: `${GPU} #!`, ...NO_COUNTED_NODES, number_of_k8s_nodes: null }),
  'a zero in quotes': [
    stack({ k8s_nodes: GPU, number_of_k8s_nodes_no_floating_ip: '"0" #!' }),
    { fixed: stack({ k8s_nodes: GPU, number_of_k8s_nodes_no_floating_ip: '0 #!' }), also: ['cluster/no-worker'] },
  ],
});

testMarked('terraform/host-entry', {
  'an attribute of a newer release': [
    stack({ k8s_nodes: GPU.replace('az', 'placement = 1, az') }),
    { also: ['terraform/ignored-host-map'] },
  ],
  'a switch in quotes': [
    stack({ k8s_nodes: GPU.replace('false', '"false"') }),
    { also: ['terraform/ignored-host-map'] },
  ],
  'a master without etcd': [
    stack({ k8s_masters: `${GPU} #!` }),
    { ...error, message: /etcd/, also: ['terraform/ignored-host-map'] },
  ],
  'a typo in an optional attribute': [
    stack({ k8s_nodes: `${GPU.replace('az', 'extra_group = "a", az')} #!` }),
    { ...warning, also: ['terraform/ignored-host-map'] },
  ],
});

testMarked('terraform/unreachable-hosts', {
  'an allowed range': stack({ ...FLOATING, number_of_bastions: '0', k8s_allowed_remote_ips: '["203.0.113.0/24"]' }),
  'no port security': stack({ ...FLOATING, number_of_bastions: '0', port_security_enabled: 'false' }),
  'a port rule that covers SSH': stack({
    ...FLOATING,
    number_of_bastions: '0',
    master_allowed_ports: '[{ protocol = "tcp", port_range_min = 20, port_range_max = 25 }]',
  }),
  'an existing network': stack({ ...EXISTING, number_of_bastions: '0' }),
  'no way in': stack({ number_of_bastions: '0 #!' }),
  'a closed port': [stack({ ...FLOATING, number_of_bastions: '0 #!' }), { message: /port 22/ }],
  'a closed bastion': stack({ bastion_allowed_remote_ips: '[] #!', bastion_allowed_remote_ipv6_ips: '[]' }),
});

testMarked('terraform/floating-ips', {
  'an address for each master': stack({ ...FLOATING, k8s_master_fips: '["a", "b", "c"]' }),
  'a volume for hosts without one': stack({ node_root_volume_size_in_gb: '50' }),
  'too few addresses': [stack({ ...FLOATING, k8s_master_fips: '["a"] #!' }), error],
  'two kinds on one list': [
    stack({ number_of_k8s_masters: '1', number_of_k8s_masters_no_etcd: '1', k8s_master_fips: '["a"] #!' }),
    { ...warning, also: ['cluster/etcd-quorum'] },
  ],
  'no first address': [
    stack({ number_of_bastions: '0', number_of_k8s_masters_no_etcd: '1 #!' }),
    { ...error, also: ['terraform/unreachable-hosts'] },
  ],
  'a volume for hosts with one': [stack({ number_of_k8s_nodes: '1', node_root_volume_size_in_gb: '50 #!' }), warning],
});

testMarked('terraform/network-mode', {
  'an existing network': stack(EXISTING),
  'a copy from before use_existing_network': { ...stack({ use_neutron: '0' }), ...copy('variable "use_neutron" {}\n') },
  'both kinds': stack({ use_existing_network: 'true #!' }),
  'neither kind': stack({ use_neutron: '0 #!' }),
  'a switch for the number': [stack({ use_neutron: 'true #!' }), { fixed: stack({ use_neutron: '1 #!' }) }],
});

testMarked('terraform/no-image', {
  'an image by its ID': stack({ image: null, image_uuid: '"5d1c"' }),
  'an empty name': stack({ image: '"" #!' }),
});

testMarked('terraform/open-access', {
  'the default': stack(),
  'every IPv6 address': stack({ master_allowed_remote_ipv6_ips: '["::/0"] #!' }),
});

testMarked('terraform/missing-variable', {
  'a credential': { ...stack(), ...copy('variable "os_password" {}\n') },
  'a value from a script': {
    ...stack(),
    ...copy('variable "region" {}\n'),
    'up.sh': 'terraform apply -var region=a\n',
  },
  'a required variable': { ...stack({ cluster_name: '"shop" #!' }), ...copy('variable "region" {}\n') },
});

testMarked('terraform/renamed-group', {
  'a group without variables': { ...stack({ supplementary_node_groups: '"gpu-nodes"' }), ...GROUP_VARS },
  'variables under the old name': {
    ...stack({ supplementary_node_groups: '"edge,gpu-nodes" #!' }),
    'inventory/shop/group_vars/gpu-nodes/main.yml': 'ntp_enabled: true\n',
  },
});

const run = (flags) => ({
  ...GROUP_VARS,
  [`${MODULE}/versions.tf`]: 'terraform {}\n',
  'up.sh': `DIR=${MODULE}\nterraform ${flags} \\\n  -var-file="$PWD/${TFVARS}"\n`,
});

testMarked('terraform/group-vars-path', {
  'no -chdir': { ...run('apply'), ...stack({ group_vars_path: '"./nowhere"' }) },
  'an absolute path': { ...run('-chdir=$DIR apply'), ...stack({ group_vars_path: '"/srv/group_vars"' }) },
  'a path from the script': { ...run('-chdir=$DIR apply -var group_vars_path=$A'), ...stack() },
  'a path from the inventory': [
    { ...run('-chdir=$DIR apply'), ...stack({ group_vars_path: '"group_vars" #!' }) },
    { fixed: stack({ group_vars_path: '"../../../inventory/shop/group_vars" #!' }) },
  ],
});

const script = (line) => ({ ...stack(), 'inventory/shop/hosts': `#!/usr/bin/env python3\n# tfstate\n${line}\n` });

testMarked('terraform/python-interpreter', {
  'a newer script': script("attrs['ansible_python_interpreter'] = metadata['python_bin']"),
  'an old script': script("attrs = {'ansible_python_interpreter': metadata.get('python_bin', 'python')} #!"),
});

testRule('terraform/committed-state', {
  valid: { 'an empty state': { ...stack(), 'terraform.tfstate': '{ "version": 4, "resources": [] }' } },
  invalid: {
    'a backup with machines': {
      files: { ...stack(), 'terraform.tfstate.backup': '{ "resources": [{ "instances": [{}] }] }' },
      at: ['terraform.tfstate.backup:1'],
    },
  },
});

testMarked('terraform/network-zone', {
  'the default zone': hetznerFile('zone = "hel1"'),
  'a location that we do not know': hetznerFile('zone = "mad1"'),
  'a location outside the default zone': hetznerFile('zone = "ash" #!'),
  'another zone': hetznerFile('zone = "sin"\nnetwork_zone = "us-east" #!'),
});

testRule('terraform/node-type', {
  valid: { 'a type of an edited module': hetznerFile('zone = "hel1"', 'storage') },
  invalid: {
    'another word for master': {
      files: hetznerFile('zone = "hel1"', 'control-plane'),
      at: ['cluster.tfvars:4'],
      fixed: hetznerFile('zone = "hel1"', 'master'),
    },
  },
});

const rulesOf = ({ findings }) => findings.map(({ severity, rule }) => `${severity} ${rule}`);
const masters = (count, more = {}) => stack({ number_of_k8s_masters_no_floating_ip: String(count), ...more });
const aws = (etcd) => ({ 'aws.tfvars': `aws_kube_master_num = 2\naws_etcd_num = ${etcd}\naws_kube_worker_num = 2\n` });
const OVERLAP = stack({ subnet_cidr: '"10.233.1.0/24"' });

describe('the shared rules', () => {
  test.each([
    ['a healthy cluster', stack(), []],
    ['two etcd members', masters(2), ['error cluster/etcd-quorum']],
    ['two with a standalone member', masters(2, { number_of_etcd: '1' }), []],
    [
      'two without assertions',
      { ...masters(2), 'inventory/shop/group_vars/all.yml': 'ignore_assert_errors: true\n' },
      ['warning cluster/etcd-quorum'],
    ],
    ['two, and workers in etcd', masters(2, { supplementary_node_groups: '"etcd"' }), []],
    ['a count from a pipeline', masters('"${COUNT}"'), []],
    ['no worker', stack(NO_COUNTED_NODES), ['warning cluster/no-worker']],
    ['masters that work', stack({ ...NO_COUNTED_NODES, supplementary_master_groups: '"kube_node"' }), []],
    ['a capital in the name', stack({ cluster_name: '"Shop"' }), ['error cluster/node-name']],
    ['a malformed subnet', stack({ subnet_cidr: '"10.1.0.0"' }), ['error cluster/invalid-address']],
    ['a subnet in a default range', OVERLAP, ['notice cluster/range-overlap']],
    ['the same beside group_vars', { ...OVERLAP, ...GROUP_VARS }, ['warning cluster/range-overlap']],
    ['a placeholder', { ...stack({ image: '"<image name>"' }), ...copy() }, ['warning cluster/placeholder']],
    ['a placeholder for no host', stack({ flavor_etcd: '"<UUID>"' }), []],
    [
      'two Hetzner masters',
      hetznerFile('zone = "hel1"', 'master'),
      ['warning cluster/no-worker', 'warning cluster/etcd-quorum'],
    ],
    ['etcd on two AWS masters', aws(0), ['warning cluster/etcd-quorum']],
    ['etcd apart on AWS', aws(3), []],
  ])('judge %s', async (_, files, expected) => {
    expect(rulesOf(await checkFiles(files))).toEqual(expected);
  });
});

describe('a change', () => {
  test.each([
    ['that adds masters', masters(5), []],
    ['that loses the quorum', masters(1), ['warning change/etcd-quorum']],
    ['that removes a worker', stack({ number_of_k8s_nodes_no_floating_ip: '1' }), ['notice change/node-removed']],
    ['of the subnet', stack({ subnet_cidr: '"10.2.0.0/24"' }), ['warning change/fixed-setting']],
    ['of the name', stack({ cluster_name: '"store"' }), expect.arrayContaining(['warning change/fixed-setting'])],
    ['of the kind of master', stack(FLOATING), ['warning change/etcd-quorum']],
  ])('%s', async (_, files, expected) => {
    expect(rulesOf(await checkScenario({ before: stack(), files }))).toEqual(expected);
  });
});

testMarked('terraform/subnet-address', {
  'a copy of the module without use_neutron': { ...stack({ dns_nameservers: '["a"] #!' }), ...copy() },
  'resolvers for that copy': { ...stack(), ...copy() },
});

test.each([
  ['10.200.0.0/16', ['cluster/range-overlap']],
  ['10.201.0.0/16', []],
  ['"{{ pods }}"', []],
])('the subnet is compared with the pod range %s in group_vars', async (range, rules) => {
  const variables = { 'inventory/shop/group_vars/k8s_cluster/k8s-cluster.yml': `kube_pods_subnet: ${range}\n` };
  const { findings } = await checkFiles({ ...stack({ subnet_cidr: '"10.200.1.0/24"' }), ...variables });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});
