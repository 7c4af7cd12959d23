import { describe, expect, test } from '@jest/globals';
import { also, checkFiles, places, testRule } from '../../support/rule-tester.js';
import { finding, given, HOSTS, hosts, inventoryOf, on, VARIABLES } from './support.js';

const found = async (files, options = {}) => places(await checkFiles(files, options));
const importing = (target, ...vars) =>
  `- import_playbook: ${target}\n${vars.length > 0 ? `  vars:\n${vars.map((line) => `    ${line}\n`).join('')}` : ''}`;
const INSTALL = 'kubernetes_sigs.kubespray.cluster';
const WRONG = 'container_manager: cri-o';
const RULE = 'kubespray/invalid-value';

describe('a setting is judged', () => {
  const roles = '- hosts: k8s_cluster\n  roles: [kubernetes_sigs.kubespray.kubespray_defaults]\n';
  test.each([
    ['in host_vars', { 'inventory/host_vars/w1.yml': WRONG }, `error ${RULE} inventory/host_vars/w1.yml:1`],
    [
      'in the inventory',
      { [HOSTS]: `[all:vars]\ncontainer_manager=cri-o\n${inventoryOf()}` },
      `error ${RULE} ${HOSTS}:2`,
    ],
    ['on an import', { 'site.yml': importing(INSTALL, WRONG) }, `error ${RULE} site.yml:3`],
    [
      'on an import by path',
      { 'site.yml': importing('kubespray/cluster.yml', WRONG), '.gitignore': 'kubespray/\n' },
      `error ${RULE} site.yml:3`,
    ],
    [
      'on an import of an import',
      { 'site.yml': importing('plays/k8s.yml', WRONG), 'plays/k8s.yml': importing(INSTALL) },
      `error ${RULE} site.yml:3`,
    ],
    [
      'on a second playbook',
      { 'a.yml': importing(INSTALL), 'b.yml': importing('kubernetes_sigs.kubespray.scale', WRONG) },
      `error ${RULE} b.yml:3`,
    ],
    [
      'on a command line',
      { 'run.sh': `ansible-playbook ${INSTALL} -e container_manager=cri-o\n` },
      `warning ${RULE} run.sh:1`,
    ],
    [
      'on the one node that asserts it',
      { 'inventory/host_vars/w1.yml': 'download_localhost: true' },
      'error kubespray/conflicting-settings inventory/host_vars/w1.yml:1',
    ],
    ['in play variables', { 'site.yml': `${roles}  vars:\n    ${WRONG}\n` }, `error ${RULE} site.yml:4`],
    ['in vars_files', { 'site.yml': `${roles}  vars_files: [k8s.yml]\n`, 'k8s.yml': WRONG }, `error ${RULE} k8s.yml:1`],
    [
      "in a file passed to the owner's playbook",
      { 'site.yml': importing(INSTALL), 'k8s.yml': WRONG, 'run.sh': 'ansible-playbook site.yml -e @k8s.yml\n' },
      `warning ${RULE} k8s.yml:1`,
    ],
    [
      'in a file that one of two commands passes',
      { 'k8s.yml': WRONG, 'run.sh': `ansible-playbook ${INSTALL}\nansible-playbook ${INSTALL} -e @k8s.yml\n` },
      `warning ${RULE} k8s.yml:1`,
    ],
  ])('%s', async (_, files, expected) => expect(await found({ ...given(), ...files })).toEqual([expected]));
});

describe('nothing is reported', () => {
  test.each([
    [
      'where an import replaces the value',
      { ...given(WRONG), 'site.yml': importing(INSTALL, 'container_manager: crio') },
    ],
    [
      "for a playbook of the owner's that is called cluster.yml",
      { ...given(), 'site.yml': importing('cluster.yml', WRONG), 'cluster.yml': '- hosts: all\n  tasks: []\n' },
    ],
    [
      'for a value that the shell fills in',
      { ...given(), 'run.sh': `ansible-playbook ${INSTALL} -e container_manager=$cri -e kube_proxy_mode=iptables\n` },
    ],
    ['for an unrelated play', { ...given(), 'site.yml': `- hosts: all\n  tasks: []\n  vars:\n    ${WRONG}\n` }],
  ])('%s', async (_, files) => expect(await found(files)).toEqual([]));

  test('for imports in a circle, but the circle', async () => {
    const files = { ...given(), 'a.yml': importing('b.yml'), 'b.yml': importing('a.yml') };
    expect(await found(files)).toEqual(['error ansible/import-cycle b.yml:1']);
  });
});

const APART = { etcd: ['etcd1 ip=10.0.0.31'] };
const NODES = 'inventory/group_vars/k8s_cluster.yml';
const MIRROR = 'github_url: https://mirror.example.com';
const apart = (text, ...lines) => ({ ...hosts(APART, ...lines), [NODES]: text });

testRule('kubespray/unreached-hosts', {
  valid: {
    'a mirror for all': hosts(APART, MIRROR),
    'etcd on the control plane': { ...given(), [NODES]: MIRROR },
    'a mirror of its own for etcd': apart(MIRROR, 'etcd_download_url: https://mirror.example.com/etcd.tgz'),
    'downloads that one host hands out': apart(MIRROR, 'download_run_once: true'),
    'images that etcd does not pull': apart('kube_image_repo: mirror.example.com'),
    'a mirror for one host': { ...hosts(APART), 'inventory/host_vars/cp1.yml': MIRROR },
  },
  invalid: {
    'a mirror that misses etcd': finding('warning', apart(MIRROR), `${NODES}:1`, /"etcd1"/),
    'two proxies, once': finding(
      'warning',
      apart('http_proxy: http://p:3128\nhttps_proxy: http://p:3128'),
      `${NODES}:1`,
    ),
    "etcd's own setting": finding('warning', apart('etcd_quota_backend_bytes: "8589934592"'), `${NODES}:1`),
    'a mirror that misses the workers': finding(
      'warning',
      { ...given(), 'inventory/group_vars/kube_control_plane.yml': 'kube_image_repo: mirror.example.com' },
      'inventory/group_vars/kube_control_plane.yml:1',
      /"w1"/,
    ),
  },
});

const METALLB = ['metallb_enabled: true', 'kube_proxy_strict_arp: true'];

testRule('kubespray/missing-setting', {
  valid: {
    'MetalLB with its namespace': also(
      ['kubespray/metallb-unused'],
      on('2.29.1', ...METALLB, 'metallb_namespace: metallb-system'),
    ),
    'MetalLB where the namespace has a default': also(['kubespray/metallb-unused'], on('2.31.0', ...METALLB)),
    'a namespace that a command passes': also(['kubespray/metallb-unused'], {
      ...on('2.29.1', ...METALLB),
      'run.sh': `ansible-playbook ${INSTALL} -e metallb_namespace=lb\n`,
    }),
  },
  invalid: {
    'MetalLB without its namespace': also(
      ['kubespray/metallb-unused'],
      finding('error', on('2.29.1', ...METALLB), 1, /metallb_namespace/),
    ),
    'a webhook without its address': finding('error', given('kube_webhook_token_auth: true'), 1, /_auth_url/),
  },
});

const STRICT = ['kube_network_plugin: cilium', 'cilium_kube_proxy_replacement: strict'];

testRule('kubespray/cilium-proxy-replacement', {
  valid: {
    'a later values file': on('2.31.0', ...STRICT, 'cilium_extra_values: { kubeProxyReplacement: true }'),
    'a later flag': also(
      ['kubespray/cilium-owner'],
      on('2.31.0', ...STRICT, 'cilium_install_extra_flags: --set kubeProxyReplacement=true'),
    ),
  },
  invalid: { 'other extra values': finding('error', on('2.31.0', ...STRICT, 'cilium_extra_values: { debug: {} }'), 2) },
});

test('a Calico pool outside the pod range may be that of a running cluster', async () => {
  const verdict = (pool) => found(on('2.31.0', `calico_pool_cidr: ${pool}`));
  expect(await verdict('10.240.0.0/16')).toEqual([`warning kubespray/calico-pool ${VARIABLES}:1`]);
  expect(await verdict('10.240.0.0/40')).toContain(`error kubespray/calico-pool ${VARIABLES}:1`);
});

test('a renamed variable is given its successor from the tables', async () => {
  const { findings } = await checkFiles(on('2.31.0', 'ssh_bastion_confing__name: jump.conf'));
  expect(findings.map(({ help }) => help).join()).toMatch(/It is now ssh_bastion_config_name/);
});

const beside = (tasks, ...lines) => ({
  ...given(...lines),
  'site.yml': `- hosts: all\n  vars:\n    kube_proxy_mode: iptables\n  ${tasks}\n${importing(INSTALL)}`,
});

testRule('kubespray/stranded-play-variable', {
  valid: {
    'a variable that the play reads': beside('tasks: [{ debug: { msg: "{{ kube_proxy_mode }}" } }]'),
    'a play with a role': beside('roles: [acme.firewall]'),
    'a variable that the inventory sets too': beside('tasks: []', 'kube_proxy_mode: iptables'),
  },
  invalid: { 'a variable of an earlier play': finding('warning', beside('tasks: []'), 'site.yml:3') },
});

test('runs past the limit are named, not dropped', async () => {
  const runs = (count) =>
    Array.from(
      { length: count },
      () => `ansible-playbook -i ${HOSTS} -e container_manager=containerd cluster.yml\n`,
    ).join('');
  expect(await found({ ...given(), 'run.sh': runs(8) })).toEqual([]);
  expect(await found({ ...given(), 'run.sh': runs(9) })).toEqual(['warning template/limit run.sh:9']);
});
