import { describe, expect, test } from '@jest/globals';
import { operationWith, playbook, soundCluster, variablesWith } from '../../../src/installers/kubean/examples.js';
import { also, checkScenario, testRule } from '../../support/rule-tester.js';
import { given, hosts, HOSTS, on, VARIABLES } from './support.js';

const from = (before, files) => ({ before, files });
const kubean = (tag, version?) => ({
  ...soundCluster(),
  ...(version && variablesWith(`kube_version: ${version}`)),
  ...operationWith(playbook('cluster.yml'), { name: `to-${tag}`, image: `ghcr.io/kubean-io/spray-job:${tag}` }),
});

const FIVE = ['cp1', 'cp2', 'cp3', 'e4 ip=10.0.0.14', 'e5 ip=10.0.0.15'];

testRule('kubespray/etcd-member-renamed', {
  valid: {
    'members that are appended': also(['kubespray/role-added'], from(given(), hosts({ etcd: FIVE }))),
    'a new first member, which another rule reports': also(
      ['change/first-node', 'change/node-removed'],
      from(given(), hosts({ etcd: ['e0', 'cp1', 'cp2'] })),
    ),
    'members that kubeadm names': from(
      given('etcd_deployment_type: kubeadm'),
      hosts({ etcd: ['cp1', 'cp3', 'cp2'] }, 'etcd_deployment_type: kubeadm'),
    ),
  },
  invalid: {
    'members that move up': {
      ...from(hosts({ etcd: FIVE }), hosts({ etcd: ['cp1', ...FIVE.slice(3)] })),
      at: [`${HOSTS}:8`],
      message: '"etcd4" to "etcd2"',
      also: ['change/node-removed'],
    },
    'a new name': {
      ...from(given(), hosts({ etcd: ['cp1', 'cp2', 'cp3 etcd_member_name=third'] })),
      at: [`${HOSTS}:9`],
    },
  },
});

testRule('kubespray/role-added', {
  valid: {
    'a control plane host that starts to run workloads': from(
      given(),
      hosts({ kube_node: ['w1 ip=10.0.0.21', 'cp3'] }),
    ),
  },
  invalid: {
    'a worker that joins etcd': {
      ...from(given(), hosts({ etcd: [...FIVE.slice(0, 4), 'w1'] })),
      at: [`${HOSTS}:11`],
      severity: 'warning',
    },
    'new etcd hosts': {
      ...from(given(), hosts({ etcd: FIVE })),
      at: [`${HOSTS}:10`],
      severity: 'notice',
      help: 'cluster.yml',
    },
  },
});

testRule('kubespray/etcd-upgrade', {
  valid: {
    'a cluster that has 1.35 already': from(on('2.31.0', 'kube_version: 1.35.0'), on('2.31.0', 'kube_version: 1.35.4')),
  },
  invalid: { 'a version that moves with the release': { ...from(given(), on('2.31.0')), at: ['requirements.yml:4'] } },
});

describe('the shared rules about changes', () => {
  const rulesFor = async (scenario) => (await checkScenario(scenario)).findings.map(({ rule }) => rule);

  test.each([
    ['container_manager: crio', 'change/fixed-setting'],
    ['etcd_deployment_type: kubeadm', 'change/fixed-setting'],
    ['cluster_name: lab.local', 'change/fixed-setting'],
    ['calico_pool_blocksize: 24', 'change/fixed-setting'],
    ['calico_pool_cidr: 10.233.64.0/20', 'change/fixed-setting'],
    ['calico_vxlan_mode: CrossSubnet', 'change/fixed-setting'],
    ['kube_network_plugin: flannel', 'change/network'],
    ['kube_pods_subnet: 10.64.0.0/16', 'change/network'],
    ['kube_service_addresses: 10.96.0.0/16', 'change/network'],
    ['kube_version: 1.33.7', 'change/kubernetes-version'],
  ])('see "%s" as one change from the default', async (line, rule) => {
    expect(await rulesFor(from(given(), given(line)))).toEqual([rule]);
  });

  test.each([
    ['the node prefix', ['kube_network_plugin: flannel'], 'kube_network_node_prefix: 23'],
    ['the API endpoint', [], 'loadbalancer_apiserver: { address: 10.0.0.10 }'],
  ])('see a change of %s', async (_, kept, line) => {
    expect(await rulesFor(from(given(...kept), given(...kept, line)))).toEqual([expect.stringMatching(/^change\//)]);
  });

  test('see the bastion go', async () => {
    const before = hosts(
      { gateways: ['bastion ansible_host=203.0.113.1'] },
      'ansible_user: admin',
      'ansible_host: "{{ ip }}"',
    );
    expect(await rulesFor(from(before, given('ansible_user: admin', 'ansible_host: "{{ ip }}"')))).toEqual([
      'change/jump-host',
    ]);
  });

  test('see a skipped release, and the Kubernetes version that moves with it', async () => {
    expect(await rulesFor(from(on('2.28.0'), given()))).toContain('change/installer-release');
  });

  test('pass defaults that are written out', async () => {
    const lines = [
      'container_manager: containerd',
      'dns_domain: cluster.local',
      'calico_pool_blocksize: 26',
      'kube_version: 1.34.3',
    ];
    expect(await rulesFor(from(given(), given(...lines)))).toEqual([]);
  });
});

describe('one finding for one change', () => {
  const rulesOf = async (before, files) => (await checkScenario(from(before, files))).findings.map(({ rule }) => rule);

  test.each(['kube_network_plugin: calcio', 'container_manager: cri-o', 'calico_vxlan_mode: always'])(
    'a typo and its repair change nothing: %s',
    async (typo) => {
      expect(await rulesOf(given(), given(typo))).toEqual(['kubespray/invalid-value']);
      expect(await rulesOf(given(typo), given())).toEqual([]);
    },
  );

  test("a default Kubernetes that leaps with kubean's image", async () => {
    expect(await rulesOf(kubean('v0.20.0'), kubean('v0.32.4'))).toEqual(['change/kubernetes-version']);
  });
});

const workers = (runtime) => ({ ...given(), 'inventory/group_vars/kube_node.yml': `container_manager: ${runtime}` });
const ofTwoWorkers = (more) => hosts({ kube_node: [`w1 ip=10.0.0.21 ${more}`, 'w2 ip=10.0.0.22'] });
const BALANCER = 'loadbalancer_apiserver: { address: 10.0.0.10, port: 443 }';

testRule('change/fixed-setting', {
  valid: {
    'the runtime of one worker': from(ofTwoWorkers(''), ofTwoWorkers('container_manager=crio')),
    'the port behind a load balancer': from(given(BALANCER), given(BALANCER, 'kube_apiserver_port: 8443')),
  },
  invalid: {
    'the runtime of all workers': {
      ...from(workers('containerd'), workers('crio')),
      at: ['inventory/group_vars/kube_node.yml:1'],
    },
    'the runtime of all nodes, once': { ...from(given(), given('container_manager: crio')), at: [`${VARIABLES}:1`] },
    "the API's port": { ...from(given(), given('kube_apiserver_port: 8443')), at: [`${VARIABLES}:1`] },
    "Calico's datastore": { ...from(given(), given('calico_datastore: etcd')), at: [`${VARIABLES}:1`] },
  },
});

testRule('kubespray/bundled-release', {
  valid: {
    'a start that may be all but the next release': from(kubean('v0.22.5', 'v1.31.1'), kubean('v0.25.2', '1.32.5')),
    'a leap of Kubernetes, which another rule reports': also(
      ['change/kubernetes-version'],
      from(kubean('v0.20.0', 'v1.31.1'), kubean('v0.32.4', '1.34.1')),
    ),
  },
  invalid: {
    'a release left out': {
      ...from(kubean('v0.25.2', '1.32.5'), kubean('v0.33.0', '1.33.5')),
      at: ['ClusterOperation.yml:7'],
      message: 'skips 2.29',
    },
  },
});
