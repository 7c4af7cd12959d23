import { expect, test } from '@jest/globals';
import { also, checkFiles, places, testRule } from '../../support/rule-tester.js';
import { CLUSTER_GROUP, finding, given, hosts, HOSTS, inventoryOf, on, pinned, VARIABLES, VAULT } from './support.js';

const withInventory = (version, text, ...lines) => ({ ...on(version, ...lines), [HOSTS]: text });
const NO_GROUP = inventoryOf({}, '');
const LEGACY_WORKERS = NO_GROUP.replace('kube_node', 'kube-node');
const ALL_LEGACY = inventoryOf()
  .replaceAll('kube_node', 'kube-node')
  .replaceAll('kube_control_plane', 'kube-master')
  .replace('k8s_cluster', 'k8s-cluster');

testRule('kubespray/outside-cluster-group', {
  valid: {
    'no k8s_cluster from 2.27': withInventory('2.27.0', NO_GROUP),
    'no k8s_cluster with the release unknown': withInventory(undefined, NO_GROUP),
    'no k8s_cluster with a release before the tables': withInventory('2.18.0', NO_GROUP),
    'former names throughout, up to 2.26': also(['kubespray/legacy-group'], withInventory('2.26.0', ALL_LEGACY)),
    'former names with the release unknown': also(['kubespray/legacy-group'], withInventory(undefined, ALL_LEGACY)),
    'a former name under a written k8s_cluster': also(
      ['kubespray/legacy-group'],
      withInventory('2.30.0', inventoryOf().replaceAll('kube_node', 'kube-node')),
    ),
    'a playbook that makes the group': {
      ...withInventory('2.26.0', NO_GROUP),
      'site.yml': '- hosts: all\n  tasks:\n    - group_by: { key: k8s_cluster }\n',
    },
  },
  invalid: {
    'no k8s_cluster up to 2.26, once': finding(
      'error',
      withInventory('2.26.0', NO_GROUP),
      `${HOSTS}:1`,
      'no k8s_cluster',
    ),
    'no k8s_cluster where only kube_version suggests the release': finding(
      'warning',
      withInventory(undefined, NO_GROUP, 'kube_version: v1.27.5'),
      `${HOSTS}:1`,
    ),
    'workers left out of it': finding(
      'error',
      withInventory('2.25.0', inventoryOf({}, '[k8s_cluster:children]\nkube_control_plane\n')),
      `${HOSTS}:11`,
      'lacks "w1"',
    ),
    'route reflectors left out of it': also(
      ['kubespray/calico-cluster-id'],
      finding('warning', withInventory('2.25.0', inventoryOf({ calico_rr: ['rr1'] })), `${HOSTS}:14`),
    ),
    'workers under their former name alone': {
      ...finding('error', withInventory('2.28.0', LEGACY_WORKERS), `${HOSTS}:11`),
      fixed: { [HOSTS]: NO_GROUP },
    },
    'the same with the release unknown, since none would take them': finding(
      'error',
      withInventory(undefined, LEGACY_WORKERS),
      `${HOSTS}:11`,
    ),
    'k8s-cluster from 2.27': {
      files: withInventory('2.27.0', ALL_LEGACY),
      at: [`${HOSTS}:1`, `${HOSTS}:11`],
      severity: 'error',
      also: ['kubespray/legacy-group'],
    },
  },
});

testRule('kubespray/legacy-group', {
  valid: {
    'a release from before the new names': withInventory('2.15.0', ALL_LEGACY),
    'a former name kept as an alias': withInventory('2.30.0', `${inventoryOf()}[kube-node:children]\nkube_node\n`),
  },
  invalid: {
    'each former name': {
      files: withInventory('2.26.0', ALL_LEGACY),
      at: [1, 11, 14].map((line) => `${HOSTS}:${line}`),
    },
  },
});

const STALE = 'inventory/group_vars/k8s-cluster/addons.yml';
const stale = { ...given(), [STALE]: 'helm_enabled: true\n' };

testRule('kubespray/legacy-group-vars', {
  valid: {
    'a group of that name': also(['kubespray/legacy-group', 'kubespray/outside-cluster-group'], {
      ...stale,
      [HOSTS]: ALL_LEGACY,
    }),
    'another inventory with a group of that name': also(['kubespray/legacy-group', 'kubespray/outside-cluster-group'], {
      ...stale,
      'inventory/old.ini': ALL_LEGACY,
    }),
    'only comments': { ...stale, [STALE]: '# helm_enabled: true\n' },
    "the sample's file name": {
      ...given(),
      'inventory/group_vars/k8s_cluster/k8s-cluster.yml': 'helm_enabled: true\n',
    },
  },
  invalid: {
    'a folder': finding('warning', stale, `${STALE}:1`),
    'a folder, with k8s_cluster made at run time': finding('warning', { ...stale, [HOSTS]: NO_GROUP }, `${STALE}:1`),
    'a file': finding(
      'warning',
      { ...given(), 'inventory/group_vars/kube-master.yml': 'helm_enabled: true\n' },
      'inventory/group_vars/kube-master.yml:1',
      'kube_control_plane',
    ),
    'a copy of what has been moved': finding(
      'notice',
      { ...stale, 'inventory/group_vars/k8s_cluster.yml': 'helm_enabled: true\n' },
      `${STALE}:1`,
    ),
  },
});

test('a stale folder is one finding', async () => {
  expect(places(await checkFiles(stale))).toEqual([`warning kubespray/legacy-group-vars ${STALE}:1`]);
});

const FOLDER = 'inventory/group_vars/k8s_cluster';
const beside = (name, text) => ({
  ...given(),
  [`${FOLDER}/k8s-cluster.yml`]: 'kubelet_max_pods: 110\n',
  [`${FOLDER}/${name}`]: text,
});

testRule('kubespray/misplaced-group-file', {
  valid: {
    'only comments': beside('kube_control_plane.yml', '# kubelet_max_pods: 50\n'),
    'no clash': beside('kube_control_plane.yml', 'helm_enabled: true\n'),
    'the same value': beside('kube_control_plane.yml', 'kubelet_max_pods: 110\n'),
    'a file about etcd': beside('z/etcd.yml', 'kubelet_max_pods: 50\n'),
    'every node in that group': {
      ...beside('kube_control_plane.yml', 'kubelet_max_pods: 50\n'),
      [HOSTS]: inventoryOf({ kube_node: ['cp1'] }),
    },
  },
  invalid: {
    "the workers' file": finding(
      'warning',
      beside('kube_node.yml', 'kubelet_max_pods: 50\n'),
      `${FOLDER}/kube_node.yml:1`,
    ),
  },
});

const jump = (line, ...lines) => hosts({ bastion: [line] }, ...lines);

testRule('kubespray/bastion', {
  valid: {
    'an empty group': hosts({ bastion: [] }),
    'a user for all hosts': jump('bastion ansible_host=203.0.113.1', 'ansible_user: admin'),
    'options of its own': jump('gate ansible_host=203.0.113.1', 'ansible_ssh_common_args: -J gate'),
    'an SSH configuration': { ...jump('gate'), 'ansible.cfg': '[ssh_connection]\nssh_args = -F ssh.cfg\n' },
    'a user on the command line': {
      ...jump('bastion ansible_host=203.0.113.1'),
      'run.sh': 'ansible-playbook -e ansible_user=admin cluster.yml\n',
    },
    'encrypted variables': { ...jump('bastion ansible_host=203.0.113.1'), [VARIABLES]: VAULT },
  },
  invalid: {
    'another name': finding('warning', jump('gate ansible_host=203.0.113.1'), `${HOSTS}:15`, '"gate"'),
    'the older spellings': finding(
      'warning',
      jump('bastion ansible_ssh_host=203.0.113.1 ansible_ssh_user=admin'),
      `${HOSTS}:15`,
      'ansible_host and ansible_user',
    ),
  },
});

const KUBEADM = 'etcd_deployment_type: kubeadm';

testRule('kubespray/etcd-placement', {
  valid: {
    'the same hosts in another order': hosts({ etcd: ['cp3', 'cp1', 'cp2'] }, KUBEADM),
    'etcd of the host kind elsewhere': hosts({ etcd: ['e1'] }),
  },
  invalid: {
    'fewer members': finding('warning', hosts({ etcd: ['cp1'] }, KUBEADM), `${HOSTS}:6`, '"cp2" and "cp3"'),
    'the former switch': also(
      ['kubespray/deprecated-variable'],
      finding(
        'warning',
        withInventory('2.26.0', inventoryOf({ etcd: ['e1'] }), 'etcd_kubeadm_enabled: true'),
        `${HOSTS}:6`,
      ),
    ),
  },
});

testRule('kubespray/etcd-member-name', {
  valid: {
    'an empty name on a worker': hosts({ kube_node: ['w1 etcd_member_name=""'] }),
    "each host's own name": given('etcd_member_name: "{{ inventory_hostname }}"'),
    'members that kubeadm names': given(KUBEADM, 'etcd_member_name: one'),
  },
  invalid: {
    'one name for the whole group, once': finding('warning', given('etcd_member_name: etcd1'), 1),
    'an empty name': finding('warning', hosts({ etcd: ['cp1 etcd_member_name=""'] }), `${HOSTS}:7`, 'empty'),
    "another's default name": finding(
      'warning',
      hosts({ etcd: ['cp1 etcd_member_name=etcd2', 'cp2', 'cp3'] }),
      `${HOSTS}:7`,
    ),
  },
});

const inGroup = (group, text, files = given()) => ({ ...files, [`inventory/group_vars/${group}.yml`]: `${text}\n` });

testRule('kubespray/split-setting', {
  valid: {
    'a runtime that etcd hosts do not use': inGroup('k8s_cluster', 'container_manager: crio', hosts({ etcd: ['e1'] })),
    'a default written out for one group': inGroup('kube_node', 'kube_network_plugin: calico'),
    'a group made at run time': inGroup('k8s_cluster', 'cluster_name: lab.local', withInventory('2.30.0', NO_GROUP)),
  },
  invalid: {
    'a range for the workers': finding(
      'warning',
      inGroup('kube_node', 'kube_pods_subnet: 10.64.0.0/16'),
      'inventory/group_vars/kube_node.yml:1',
    ),
    'a kind of etcd that its hosts never see': finding(
      'warning',
      inGroup('k8s_cluster', 'etcd_deployment_type: docker\ncontainer_manager: docker', hosts({ etcd: ['e1'] })),
      'inventory/group_vars/k8s_cluster.yml:1',
      '"host" on "e1"',
    ),
  },
});

const running = (command) => ({
  ...pinned('2.30.0'),
  [HOSTS]: inventoryOf({}, CLUSTER_GROUP),
  'run.sh': `ansible-playbook ${command}\n`,
});

testRule('kubespray/ignored-inventory', {
  valid: {
    'a YAML file beside it': {
      ...running('-i inventory/ cluster.yml'),
      'inventory/more.yml': 'all:\n  hosts:\n    other:\n',
    },
    "a playbook of the owner's": running('-i inventory site.yml'),
    'a run from another folder': running('-i inventory kubespray/cluster.yml'),
  },
  invalid: {
    'a folder with a final slash': finding('warning', running('--inventory=inventory/ scale.yml'), 'run.sh:1'),
  },
});
