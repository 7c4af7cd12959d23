import { kubespray, ranges, rke } from '../support/clusters.js';
import { also, testRule } from '../support/rule-tester.js';

type Shape = Parameters<typeof kubespray>[0];
const spray = (before: Shape, after: Shape) => ({ before: kubespray(before), files: kubespray(after) });
const setting = (before: string, after: string) => spray({ variables: before }, { variables: after });
const nodes = (before: string[], after: string[]) => ({
  before: { 'cluster.yml': rke(before) },
  files: { 'cluster.yml': rke(after) },
});
const rest = (before: string, after: string) => ({
  before: { 'cluster.yml': rke(['10.0.0.1'], before) },
  files: { 'cluster.yml': rke(['10.0.0.1'], after) },
});
const HOSTS = 'inventory/prod/hosts.ini';
const VARIABLES = 'inventory/prod/group_vars/all.yml';
const LIVE = { options: { config: { clusters: { prod: { inventory: HOSTS, live: true } } } } };
const JUMP = 'ansible_ssh_common_args: -o ProxyJump=jump.example.com';

testRule('change/etcd-quorum', {
  valid: {
    'one of three replaced': also(
      ['change/node-removed', 'kubespray/role-added'],
      spray({}, { etcd: ['cp1', 'cp2', 'cp4'] }),
    ),
    'growth from one to three': also(['kubespray/role-added'], spray({ etcd: ['cp1'] }, {})),
    'members renamed at their addresses': also(
      ['change/node-identity'],
      nodes(['10.0.0.1 etcd,controlplane,worker a'], ['10.0.0.1 etcd,controlplane,worker b']),
    ),
  },
  invalid: {
    'three shrinking to one': {
      ...spray({}, { etcd: ['cp1'] }),
      at: [`${HOSTS}:5`],
      severity: 'warning',
      message: /2 of the 3/,
    },
    'a live cluster': { ...spray({}, { etcd: ['cp1'] }), ...LIVE, at: [`${HOSTS}:5`], severity: 'error' },
    'the only member replaced': { ...nodes(['10.0.0.1'], ['10.0.0.2']), at: ['cluster.yml:1'], message: /only/ },
  },
});

testRule('change/first-node', {
  valid: {
    'a node appended': also(
      ['kubespray/role-added'],
      spray({ controlPlane: ['cp1'] }, { controlPlane: ['cp1', 'cp2'], etcd: ['cp1'] }),
    ),
    'RKE, where order means nothing': nodes(['10.0.0.1'], ['10.0.0.2 controlplane', '10.0.0.1']),
  },
  invalid: {
    'a new first node': {
      ...spray({}, { controlPlane: ['cp4', 'cp1', 'cp2', 'cp3'], etcd: ['cp1', 'cp2', 'cp3'] }),
      at: [`${HOSTS}:2`],
      severity: 'warning',
      help: /Append/,
    },
    'the first node removed, once for both roles': {
      ...spray({}, { controlPlane: ['cp2', 'cp3', 'cp4'] }),
      at: [`${HOSTS}:2`],
      message: /removed in one step/,
      also: ['kubespray/role-added'],
    },
    'a new order, even when live': {
      ...spray({}, { controlPlane: ['cp2', 'cp3', 'cp1'] }),
      ...LIVE,
      at: [`${HOSTS}:2`],
      severity: 'notice',
      also: ['kubespray/etcd-member-renamed'],
    },
  },
});

testRule('change/node-removed', {
  valid: {
    'a worker added': spray({}, { workers: ['w1', 'w2'] }),
    'a loss that the rule on quorum reports': also(['change/etcd-quorum'], spray({}, { controlPlane: ['cp1'] })),
  },
  invalid: {
    'a control plane node, once for both roles': {
      ...spray({}, { controlPlane: ['cp1', 'cp2', 'cp4'] }),
      at: [`${HOSTS}:1`],
      severity: 'warning',
      message: /"cp3"/,
      also: ['kubespray/role-added'],
    },
    'a worker': { ...spray({ workers: ['w1', 'w2'] }, {}), at: [`${HOSTS}:9`], severity: 'notice' },
  },
});

testRule('change/node-identity', {
  valid: {
    'a worker readdressed': spray({}, { workers: ['w1 ansible_host=10.0.0.99'] }),
    'an address written in place of a name': nodes(
      ['a.example.com etcd,controlplane,worker a'],
      ['10.0.0.1 etcd,controlplane,worker a'],
    ),
  },
  invalid: {
    'a new address': {
      ...nodes(['10.0.0.1 etcd,controlplane,worker a'], ['10.0.0.2 etcd,controlplane,worker a']),
      at: ['cluster.yml:2'],
      message: /address/,
    },
    'a new name': {
      ...nodes(['10.0.0.1 etcd,controlplane,worker a'], ['10.0.0.1 etcd,controlplane,worker b']),
      at: ['cluster.yml:2'],
      message: /renamed/,
    },
  },
});

testRule('change/network', {
  valid: {
    'defaults written out': rest('', ranges({})),
    'the same network written with host bits': rest(ranges({}), ranges({ pods: '10.42.0.1/16' })),
    'a value that becomes unknown': setting('', "kube_pods_subnet: \"{{ lookup('env', 'PODS') }}\""),
    'a second cluster with other ranges': {
      before: kubespray(),
      files: { ...kubespray(), ...kubespray({ folder: 'inventory/lab', variables: 'kube_network_plugin: flannel' }) },
    },
  },
  invalid: {
    'a default replaced': {
      ...setting('', 'kube_service_addresses: 10.96.0.0/16'),
      at: [`${VARIABLES}:2`],
      message: /from the default "10.233.0.0\/18"/,
    },
    'a value removed': {
      ...rest('network: { plugin: calico }\n', ''),
      at: ['cluster.yml:1'],
      message: /to the default "canal"/,
    },
    'a change inside a renamed folder': {
      before: kubespray({ folder: 'old' }),
      files: kubespray({ variables: 'kube_pods_subnet: 10.244.0.0/16' }),
      at: [`${VARIABLES}:2`],
    },
  },
});

testRule('change/fixed-setting', {
  valid: { 'a default written out': setting('', 'container_manager: containerd') },
  invalid: {
    'another runtime': {
      ...setting('', 'container_manager: crio'),
      at: [`${VARIABLES}:2`],
      message: /container_manager/,
    },
  },
});

testRule('change/kubernetes-version', {
  valid: {
    'one minor up': setting('kube_version: 1.32.5', 'kube_version: 1.33.7'),
    'the v dropped for a new release': spray(
      { release: '2.27.1', variables: 'kube_version: v1.31.9' },
      { release: '2.28.0', variables: 'kube_version: 1.31.9' },
    ),
    'a default that follows a skipped release': also(['change/installer-release'], spray({ release: '2.28.0' }, {})),
  },
  invalid: {
    'a skipped minor': {
      ...setting('kube_version: 1.32.5', 'kube_version: 1.34.3'),
      at: [`${VARIABLES}:2`],
      message: /skips 1\.33/,
    },
    'a downgrade': {
      ...setting('kube_version: 1.33.7', 'kube_version: 1.32.5'),
      ...LIVE,
      at: [`${VARIABLES}:2`],
      severity: 'error',
    },
    'a pin removed, so that the default is two minors on': {
      ...setting('kube_version: 1.32.5', ''),
      at: ['requirements.yml:4'],
    },
  },
});

testRule('change/installer-release', {
  valid: {
    'the next release': spray({ release: '2.29.0' }, {}),
    'a patch release skipped': spray({ release: '2.24.0' }, { release: '2.24.3' }),
  },
  invalid: {
    'two skipped releases': {
      ...spray({ release: '2.27.0' }, {}),
      at: ['requirements.yml:4'],
      message: /skips 2\.28 and 2\.29/,
    },
    'a downgrade': { ...spray({}, { release: '2.29.1' }), at: ['requirements.yml:4'], message: /downgrade/ },
  },
});

testRule('change/jump-host', {
  valid: {
    'another jump host': setting(JUMP, 'ansible_ssh_common_args: -J gate.example.com'),
    'new addresses': {
      before: { 'hosts.ini': `[web]\nweb1 ansible_host=10.0.0.1 ansible_ssh_common_args='-J jump'\n` },
      files: { 'hosts.ini': '[web]\nweb1 ansible_host=192.168.0.1\n' },
    },
  },
  invalid: {
    'the setting removed, once for all hosts': {
      ...setting(JUMP, ''),
      at: [`${HOSTS}:2`],
      message: /jump\.example\.com/,
    },
  },
});
