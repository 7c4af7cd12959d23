// Sets of Talos patches, sound and faulty, drawn from a seed.
import type { Plain } from '../../src/core/value.js';

type Pick = <T>(...choices: readonly T[]) => T;
type Maker = (pick: Pick) => Plain;

export interface PatchSet {
  readonly command: 'gen config' | 'machineconfig patch';
  readonly contract: string;
  readonly role: 'controlplane' | 'worker';
  /** The documents of each patch. */
  readonly patches: readonly (readonly Plain[])[];
}

const at = (path: string, value: Plain): Plain =>
  path.split('.').reduceRight<Plain>((inner, key) => ({ [key]: inner }), value);
const document = (kind: string, keys: Record<string, Plain>): Plain => ({ apiVersion: 'v1alpha1', kind, ...keys });
const link = (keys: Record<string, Plain>): Plain => at('machine.network.interfaces', [keys]);
const DELETE = { $patch: 'delete' };

const USUAL: readonly Maker[] = [
  (pick) => at('machine.install', pick<Plain>({ disk: '/dev/nvme0n1' }, { disk: '' }, { wipe: true }, { wipe: false })),
  (pick) => at('machine.sysctls', { [pick('vm.swappiness', 'fs.file-max')]: pick<Plain>('10', 7, 0, '') }),
  (pick) => at('machine.certSANs', [pick('a.example', '10.0.0.10')]),
  (pick) => at('machine.nodeLabels', { [pick('zone', 'corp.example/rack')]: pick('a', 'b', '') }),
  (pick) => at('machine.nodeTaints', { dedicated: pick('db:NoSchedule', 'NoExecute') }),
  (pick) => at('machine.kubelet.extraArgs', { [pick('max-pods', 'v')]: pick<Plain>('2', 4) }),
  (pick) =>
    at(
      'machine.kubelet.extraConfig',
      pick<Plain>(
        { maxPods: 200 },
        { maxPods: 0 },
        { allowedUnsafeSysctls: ['net.*'] },
        { featureGates: { UserNamespacesSupport: pick(true, false) } },
      ),
    ),
  (pick) => at('machine.kubelet.nodeIP.validSubnets', [pick('10.0.0.0/24', '!10.0.0.10/32')]),
  (pick) => at('machine.features.kubePrism', pick<Plain>({ enabled: false }, { port: 7446 }, { port: 0 }, DELETE)),
  (pick) => at('machine.time.servers', [pick('ntp1.example', 'ntp2.example')]),
  (pick) => at('machine.network.nameservers', [pick('10.0.0.1', '10.0.0.2')]),
  (pick) =>
    at('machine.registries.mirrors', {
      'registry.example': { endpoints: [pick('https://a.example', 'https://b.example')] },
    }),
  (pick) =>
    at('machine.files', [{ op: pick('create', 'overwrite'), path: '/var/motd', permissions: 420, content: 'x' }]),
  (pick) =>
    link({
      interface: pick('eth0', 'eth1'),
      addresses: [pick('10.0.0.11/24', '10.0.0.12/24')],
      mtu: pick(0, 1500, 9000),
    }),
  (pick) =>
    link({
      interface: pick('eth0', 'eth1'),
      dhcp: pick(true, false),
      routes: [{ network: '0.0.0.0/0', gateway: '10.0.0.1' }],
    }),
  (pick) => link({ deviceSelector: { busPath: pick('0*', '1*') }, dhcp: pick(true, false) }),
  (pick) =>
    link({ interface: 'eth0', vlans: [{ vlanId: pick(10, 20), addresses: [pick('10.1.0.5/24', '10.2.0.5/24')] }] }),
  (pick) =>
    at(
      'cluster.network',
      pick<Plain>(
        { podSubnets: ['10.42.0.0/16'] },
        { serviceSubnets: ['10.43.0.0/16'] },
        { cni: { name: pick('none', 'flannel') } },
        { dnsDomain: 'k8s.example' },
      ),
    ),
  (pick) => at('cluster.proxy', pick<Plain>({ disabled: true }, { disabled: false }, { mode: 'nftables' }, DELETE)),
  (pick) => at('cluster.allowSchedulingOnControlPlanes', pick(true, false)),
  (pick) =>
    at('cluster.apiServer.auditPolicy', {
      apiVersion: 'audit.k8s.io/v1',
      kind: 'Policy',
      rules: [{ level: pick('None', 'Request') }],
    }),
  (pick) =>
    at('cluster.apiServer.admissionControl', [
      {
        name: 'PodSecurity',
        configuration: {
          defaults: { enforce: pick('privileged', 'restricted') },
          exemptions: { namespaces: [pick('a', 'b', 'c')] },
        },
      },
    ]),
  (pick) => at('cluster.inlineManifests', [{ name: pick('one', 'two', 'three'), contents: 'kind: List' }]),
  (pick) => at('machine.kubelet', pick<Plain>({ extraArgs: DELETE }, { disableManifestsDirectory: DELETE })),
  (pick) =>
    document('NetworkRuleConfig', {
      name: pick('a', 'b'),
      portSelector: { ports: [pick<Plain>(50000, '30000-32767')], protocol: 'tcp' },
      ingress: [{ subnet: pick('10.0.0.0/24', '10.1.0.0/24') }],
    }),
  (pick) =>
    document('ExtensionServiceConfig', {
      name: 'ups',
      environment: [pick('A=1', 'B=2')],
      configFiles: [{ mountPath: pick('/a', '/b'), content: pick('x', 'y') }],
    }),
  (pick) =>
    document('UserVolumeConfig', {
      name: 'data',
      provisioning: { diskSelector: { match: 'system_disk' }, maxSize: pick('10GB', '20GB') },
    }),
];

/** Each is wrong for some role or release, or for all. */
const RISKY: readonly Maker[] = [
  (pick) =>
    at(
      'machine',
      pick<Plain>(
        { instal: { disk: '/dev/sda' } },
        { hostname: 'a' },
        { kubelet: { extraargs: { v: '2' } } },
        { certSANs: 'a.example' },
        { install: { wipe: pick('true', 'yes') } },
      ),
    ),
  (pick) =>
    link({
      interface: 'eth0',
      ...pick<Record<string, Plain>>(
        { vip: { ip: pick('10.0.0.10', '10.0.0.10/24') } },
        { mtu: '1500' },
        { deviceSelector: { physical: true } },
        { addresses: ['10.0.0.300/24'] },
        { routes: [{ gateway: 'router' }] },
        DELETE,
      ),
    }),
  () => link({ dhcp: true }),
  (pick) => link({ interface: 'bond0', bond: { mode: pick('802.3ad', 'lacp'), interfaces: ['eth0', 'eth1'] } }),
  (pick) =>
    at(
      'machine.network',
      pick<Plain>({ hostname: 'n1' }, { nameservers: ['dns.example'] }, { kubespan: { enabled: true } }),
    ),
  () => at('machine.install.extraKernelArgs', ['quiet']),
  (pick) =>
    at(
      'machine.nodeLabels',
      pick<Plain>(
        { 'a b': 'c' },
        { zone: 'a/b' },
        { zone: DELETE },
        { 'node.kubernetes.io/exclude-from-external-load-balancers': DELETE },
      ),
    ),
  (pick) => at('machine.nodeTaints', { dedicated: pick('db', 'db:Never', '') }),
  (pick) =>
    at(
      'machine.kubelet',
      pick<Plain>(
        { extraConfig: { port: 1 } },
        { extraArgs: { 'cert-dir': '/var/a' } },
        { nodeIP: { validSubnets: ['lan'] } },
        { nodeIP: { validSubnets: DELETE } },
      ),
    ),
  (pick) =>
    at('machine.files', [
      { op: pick('create', 'write'), path: '/etc/motd', permissions: pick(420, 644), content: 'x' },
    ]),
  (pick) =>
    at('machine.features.kubernetesTalosAPIAccess', { enabled: true, allowedRoles: [pick('os:reader', 'reader')] }),
  (pick) =>
    at(
      'cluster',
      pick<Plain>(
        { etcd: { advertisedSubnets: ['10.0.0.0/24'] } },
        { apiServer: { admissionControl: DELETE } },
        { discovery: { enabled: false } },
        { controlPlane: { endpoint: 'k8s.example' } },
      ),
    ),
  (pick) =>
    at(
      'cluster.network',
      pick<Plain>(
        { cni: { name: 'cilium' } },
        { cni: { name: 'none', urls: ['https://a.example/cni.yaml'] } },
        { podSubnets: ['10.42.0.0/33'] },
        { dnsDomain: 'a b' },
      ),
    ),
  (pick) =>
    document(
      'HostnameConfig',
      pick<Record<string, Plain>>({ hostname: 'n1' }, { hostname: 'n1', auto: 'off' }, DELETE),
    ),
  (pick) =>
    document('LinkConfig', {
      name: 'eth0',
      ...pick<Record<string, Plain>>(
        { addresses: [{ address: pick('10.0.0.11/24', '10.0.0.11') }] },
        { routes: [{ destination: pick('0.0.0.0/0', '10.9.0.0/16'), gateway: '10.0.0.1' }] },
      ),
    }),
  (pick) =>
    document('Layer2VIPConfig', {
      name: pick('10.0.0.10', 'vip'),
      ...pick<Record<string, Plain>>({ link: 'eth0' }, {}),
    }),
  (pick) =>
    pick(
      document('ResolverConfig', { nameservers: [{ address: '10.0.0.1' }] }),
      document('TimeSyncConfig', { ntp: { servers: ['ntp.example'] } }),
      document('HostNameConfig', {}),
    ),
  (pick) =>
    document('UserVolumeConfig', {
      name: pick('data', 'my_data', 'logs'),
      provisioning: { diskSelector: { match: 'system_disk' } },
    }),
];

const OPERATIONS: readonly Maker[] = [
  (pick) => ({ op: pick('add', 'replace'), path: '/machine/install/disk', value: '/dev/vda' }),
  (pick) => ({ op: pick('add', 'replace'), path: '/machine/sysctls', value: { 'vm.swappiness': '1' } }),
  (pick) => ({ op: 'add', path: pick('/machine/certSANs/-', '/cluster/network/podSubnets/-'), value: '10.50.0.0/16' }),
  (pick) => ({
    op: 'remove',
    path: pick('/cluster/apiServer/admissionControl', '/machine/features/kubePrism', '/machine/time'),
  }),
  (pick) => ({
    op: 'add',
    path: pick('/machine/kubelet/extraArgs/v', '/machine/network/hostname', '/machine/network/hostName'),
    value: 'a',
  }),
];

export function patchSets(amount: number): PatchSet[] {
  let state = 17;
  const pick: Pick = (...choices) => {
    state = (state * 48_271) % 2_147_483_647;
    return choices[state % choices.length] as (typeof choices)[number];
  };
  const patch = (contract: string): Plain[] => {
    if (pick(...Array.from({ length: contract === '1.12' ? 30 : 6 }, (_, index) => index === 0)))
      return [[pick(...OPERATIONS)(pick)]];
    const first = pick(...pick(USUAL, USUAL, USUAL, USUAL, RISKY))(pick);
    return pick(true, false, false, false, false, false) ? [first, pick(...USUAL.slice(-3))(pick)] : [first];
  };
  return Array.from({ length: amount }, () => {
    const contract = pick('1.12', '1.12', '1.11', '1.10');
    return {
      command: pick('gen config', 'machineconfig patch'),
      contract,
      role: pick('controlplane', 'controlplane', 'worker'),
      patches: Array.from({ length: pick(2, 3, 5, 8) }, () => patch(contract)),
    };
  });
}
