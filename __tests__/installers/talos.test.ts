import { expect, test } from '@jest/globals';
import { explainNode } from '../../src/engine/explain/node-explanation.js';
import { explanationText } from '../../src/cli/explanation-text.js';
import { clusters } from '../../src/cluster/assemble.js';
import { explainedNodes } from '../../src/cluster/explained-nodes.js';
import { analyseHead } from '../../src/engine/check.js';
import {
  edited,
  interfaceWith,
  patchWith,
  talconfigFor,
  talconfigWith,
  TOPF,
} from '../../src/installers/talos/example.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { checkFiles, places, testRule, type Files, type InvalidCase } from '../support/rule-tester.js';

const PATCH = 'talos/patch.yaml';
const TALCONFIG = 'talos/talconfig.yaml';
const inPatch = (files: Files, line: number, more: Partial<InvalidCase> = {}): InvalidCase => ({
  files,
  at: [`${PATCH}:${line}`],
  ...more,
});
const inTalconfig = (files: Files, line: number, more: Partial<InvalidCase> = {}): InvalidCase => ({
  files,
  at: [`${TALCONFIG}:${line}`],
  ...more,
});
const machine = (...lines: string[]) => patchWith('machine:', ...lines.map((line) => `  ${line}`));
const cluster = (...lines: string[]) => patchWith('cluster:', ...lines.map((line) => `  ${line}`));
const document = (kind: string, ...lines: string[]) => patchWith('apiVersion: v1alpha1', `kind: ${kind}`, ...lines);
const given = (role: 'controlPlane' | 'worker' | 'all', patch: Files, talos = 'v1.12.6'): Files => ({
  ...edited(talconfigFor(role), 'v1.12.6', talos),
  ...patch,
});
const script = (options: string, patch: Files): Files => ({
  'talos/make.sh': `#!/bin/sh\ntalosctl gen config home https://10.0.0.10:6443 ${options} @patch.yaml\n`,
  ...patch,
});
const VIP = interfaceWith('dhcp: true', 'vip: { ip: 10.0.0.11 }');
const KEY = Buffer.from(`-----BEGIN ED25519 PRIVATE KEY-----\n${'Qz7'.repeat(20)}\n`).toString('base64');

testRule('talos/unknown-key', {
  valid: {
    'free maps and a deletion': machine('sysctls: { vm.any: 1 }', 'kubelet: { extraMounts: { $patch: delete } }'),
    'a key of 1.14, with no release given': document('ResolverConfig', 'hostDNS: { enabled: true }'),
    'a deprecated key': given('all', machine('registries: { mirrors: { a.example: { endpoints: [b] } } }'), 'v1.13.0'),
    'a template with branches': {
      'talos/node.yaml.j2':
        'machine:\n{% if a %}\n  install: {}\n{% else %}\n  install: {}\n{% endif %}\n  nodeLabels:\n    {{ a }}: {{ b }}\n',
    },
  },
  invalid: {
    'a misplaced key': inPatch(machine('install: {}', 'hostname: a'), 3, {
      severity: 'error',
      help: 'machine.network',
    }),
    'a key that a newer release may have': inPatch(machine('install: {}', 'teleport: a'), 3, { severity: 'warning' }),
    'a key that is newer than the release': inPatch(
      given('all', machine('install: { grubUseUKICmdline: false }'), 'v1.11.0'),
      2,
      { severity: 'error' },
    ),
    'the path of a JSON patch': inPatch(patchWith('- op: add', '  path: /machine/network/hostName', '  value: a'), 2),
    'a template': {
      files: { 'talos/a.yaml.tftpl': 'machine:\n  install:\n    disks: ${disk}\n' },
      at: ['talos/a.yaml.tftpl:3'],
    },
    'patches in Terraform': {
      files: {
        'main.tf':
          'data "talos_machine_configuration" "a" {\n  config_patches = [\n    yamlencode({ machine = { install = { disks = var.disk } } }),\n    <<-EOT\n    machine:\n      install:\n        wipes: true\n    EOT\n  ]\n}\n',
      },
      at: ['main.tf:3', 'main.tf:7'],
    },
  },
});
testRule('talos/wrong-type', {
  valid: {
    'yes, and a number as text': machine('install: { wipe: yes }', 'sysctls: { a.b: 1 }'),
    "talhelper's form of a deletion, in a template": {
      'templates/talos/cluster.yaml.j2': 'cluster:\n  apiServer:\n    admissionControl:\n      $$patch: delete\n',
    },
  },
  invalid: {
    'text for a list': inPatch(machine('certSANs: a.example'), 2),
    'a talconfig': inTalconfig(talconfigWith('clusterPodNets: 10.42.0.0/16'), 8),
  },
});
testRule('talos/duplicate-key', {
  valid: { 'two sections': machine('install: {}', 'time: {}') },
  invalid: { 'a section twice': inPatch(machine('install: {}', 'install: {}'), 3) },
});
testRule('talos/document', {
  valid: {
    'two documents in a file of TOPF': {
      ...TOPF,
      'talos/all/a.yaml': 'machine:\n  time: {}\n---\nmachine:\n  time: {}\n',
    },
  },
  invalid: {
    'no apiVersion': inPatch(patchWith('kind: TimeSyncConfig'), 1),
    'a kind that is too new': inPatch(given('all', document('TimeSyncConfig'), 'v1.11.0'), 2),
    'two main documents': inPatch(given('all', patchWith('machine: {}', '---', 'cluster: {}')), 3),
    'a file named inside a patch': inTalconfig(talconfigWith('patches:', '  - |-', '    - "@a.yaml"'), 10, {
      also: ['talos/patch-fails'],
    }),
  },
});
const REMOVAL = patchWith('- op: remove', '  path: /cluster/apiServer/admissionControl');
testRule('talos/patch-fails', {
  valid: {
    'a JSON patch before 1.12': given('controlPlane', REMOVAL, 'v1.11.5'),
    'deleting an unset key of a section': given('all', machine('kubelet: { extraArgs: { $$patch: delete } }')),
    'an empty file': given('all', patchWith()),
  },
  invalid: {
    'what a worker lacks': inPatch(given('all', REMOVAL, 'v1.11.5'), 2),
    'a deletion on a worker': inPatch(given('all', cluster('apiServer: { admissionControl: { $$patch: delete } }')), 2),
    'comments alone': inTalconfig(given('all', patchWith('# later')), 8, { severity: 'warning' }),
    TOPF: { files: { ...TOPF, 'talos/all/a.yaml': REMOVAL[PATCH]! }, at: ['talos/all/a.yaml:1'] },
  },
});
testRule('talos/invalid-value', {
  valid: { "a worker's CNI": given('worker', cluster('network: { cni: { name: cilium } }')) },
  invalid: { "a volume's name": inPatch(document('UserVolumeConfig', 'name: my_data'), 3) },
});
testRule('talos/address', {
  valid: {
    'a default route in the old form': interfaceWith('routes: [{ network: 0.0.0.0/0, gateway: 10.0.0.1 }]'),
    'an ignored interface': interfaceWith('ignore: true', 'addresses: [no]'),
  },
  invalid: {
    'a pod range': inPatch(cluster('network: { podSubnets: [10.42.0.0/33] }'), 2),
    'a default route in a document': inPatch(
      document('LinkConfig', 'name: eth0', 'routes: [{ destination: 0.0.0.0/0 }]'),
      4,
    ),
    'no prefix': inPatch(interfaceWith('addresses: [10.0.0.11]'), 5, { severity: 'warning' }),
  },
});
testRule('talos/interface', {
  valid: { 'a bond': interfaceWith('bond: { interfaces: [eth1] }', 'dhcp: true') },
  invalid: { 'no name': inPatch(machine('network: { interfaces: [{ dhcp: true }] }'), 2) },
});
const applying = (...roles: string[]): Files => {
  const files = script('--config-patch', VIP);
  const commands = roles.map((role) => `talosctl apply-config --file out/${role}.yaml\n`);
  return { ...files, 'talos/make.sh': [files['talos/make.sh'], ...commands].join('') };
};
const WORKER_VIP = talconfigWith(
  'worker:',
  '  networkInterfaces: [{ interface: eth0, dhcp: true, vip: { ip: 10.0.0.10 } }]',
);
testRule('talos/worker-setting', {
  valid: {
    'an unknown role': VIP,
    'the control plane option': script('--config-patch-control-plane', VIP),
    "a script that applies only the control plane's file": applying('controlplane'),
  },
  invalid: {
    'a script that applies both files': inPatch(applying('controlplane', 'worker'), 6, { severity: 'error' }),
    'a key that talhelper makes a document of': inTalconfig(WORKER_VIP, 9, { severity: 'warning' }),
    'the same key before 1.12': inTalconfig(edited(WORKER_VIP, 'v1.12.6', 'v1.11.5'), 9, { severity: 'error' }),
    'the option for all': inPatch(script('--config-patch', VIP), 6),
    etcd: inPatch(given('all', cluster('etcd: {}')), 2),
  },
});
testRule('talos/conflict', {
  valid: { 'the old form before 1.12': given('worker', machine('network: { hostname: w1 }'), 'v1.11.5') },
  invalid: {
    'a hostname beside the generated auto': inPatch(
      script('--talos-version v1.12 --config-patch', document('HostnameConfig', 'hostname: a')),
      3,
    ),
    'kernel arguments': inPatch(given('all', machine('install: { extraKernelArgs: [quiet] }')), 2),
  },
});
const VOLUME = document('UserVolumeConfig', 'name: data', 'provisioning: { diskSelector: { match: system_disk } }');
testRule('talos/missing-setting', {
  valid: { 'a lone patch': VOLUME },
  invalid: { 'a volume with no size': inPatch(given('all', VOLUME), 3) },
});
testRule('talos/machine-file', {
  valid: {
    "containerd's settings": machine(
      'files: [{ op: create, path: /etc/cri/conf.d/20-customization.part, permissions: 420 }]',
    ),
  },
  invalid: {
    'no op': inPatch(machine('files: [{ path: /var/a }]'), 2),
    decimal: inPatch(machine('files: [{ op: create, path: /var/a, permissions: 644 }]'), 2),
  },
});
const ETCD_SERVERS = cluster('apiServer: { extraArgs: { etcd-servers: a } }');
testRule('talos/owned-setting', {
  valid: { 'a worker': given('worker', ETCD_SERVERS) },
  invalid: { 'a flag': inPatch(ETCD_SERVERS, 2) },
});
testRule('talos/repeated-item', {
  valid: { 'two manifests': cluster('inlineManifests: [{ name: a }, { name: b }]') },
  invalid: { 'a manifest twice': inPatch(cluster('inlineManifests: [{ name: a }, { name: a }]'), 2) },
});
testRule('talos/kubernetes-version', {
  valid: { 'a release that we do not know': edited(talconfigWith(), 'v1.12.6', 'v1.19.0') },
  invalid: {
    'a version from talenv': {
      files: { ...edited(talconfigWith(), 'v1.34.2', '${K8S}'), 'talos/talenv.yaml': 'K8S: v1.29.0\n' },
      at: ['talos/talenv.yaml:1'],
    },
    'the installer option': inTalconfig(talconfigWith(), 3, { options: { installer: 'talos@1.10.0' } }),
  },
});
testRule('talos/subnet', {
  valid: { "a cloud's single address": interfaceWith('addresses: [10.0.0.11/32]', 'routes: [{ gateway: 10.9.0.1 }]') },
  invalid: {
    'a filter that nothing passes': inPatch(
      given(
        'worker',
        machine(
          'kubelet: { nodeIP: { validSubnets: [10.9.0.0/24] } }',
          'network: { interfaces: [{ interface: eth0, addresses: [10.0.0.21/24] }] }',
        ),
      ),
      2,
    ),
  },
});
const BLOCK = document('NetworkDefaultActionConfig', 'ingress: block');
testRule('talos/firewall', {
  valid: { 'a lone patch': BLOCK },
  invalid: { 'no rule': inPatch(given('worker', BLOCK), 3) },
});
const TAINT = machine('nodeTaints: { dedicated: "db:NoSchedule" }');
testRule('talos/worker-label', {
  valid: { 'a control plane': given('controlPlane', TAINT) },
  invalid: { 'a taint': inPatch(given('worker', TAINT), 2) },
});
testRule('talos/node-label', {
  valid: { 'an effect alone': machine('nodeTaints: { a: NoExecute }') },
  invalid: { 'a value': inPatch(machine('nodeLabels: { a: b/c }'), 2) },
});
testRule('talos/literal-secret', {
  valid: {
    'a placeholder and ciphertext': machine(
      'install: {}',
      'token: <REDACTED>',
      'ca: { key: "ENC[AES256_GCM,data:a]" }',
    ),
  },
  invalid: {
    'the secrets bundle': {
      files: { 'secrets.yaml': `trustdinfo: {}\ncerts:\n  os:\n    key: ${KEY}\n` },
      at: ['secrets.yaml:4'],
    },
  },
});
testRule('talos/endpoint', {
  valid: { 'a load balancer': edited(talconfigWith(), '10.0.0.11:', '10.0.0.5:') },
  invalid: {
    'a bare name in a patch': inPatch(given('all', cluster('controlPlane:', '  endpoint: k8s.example')), 3, {
      help: 'silently',
    }),
    'a worker': inTalconfig(edited(talconfigWith(), '10.0.0.11:', '10.0.0.21:'), 4, { severity: 'warning' }),
  },
});
testRule('talos/missing-file', {
  valid: { 'a file that git ignores': { ...talconfigFor('all'), '.gitignore': 'patch.yaml\n' } },
  invalid: { 'no file': inTalconfig(talconfigFor('all'), 8) },
});
testRule('talos/variable', {
  valid: {
    'no talenv': talconfigWith('domain: ${DOMAIN}'),
    'an encrypted value': { ...talconfigWith('domain: ${DOMAIN}'), 'talos/talenv.sops.yaml': 'DOMAIN: ENC[a]\n' },
  },
  invalid: {
    'a typo': inTalconfig({ ...talconfigWith('domain: ${DOMIAN}'), 'talos/talenv.yaml': 'DOMAIN: a\n' }, 8, {
      help: '"DOMAIN"',
    }),
  },
});
testRule('talos/ignored-key', {
  valid: { 'a key that holds an anchor': talconfigWith('common: &common { a: 1 }') },
  invalid: { 'a key of nodes': inTalconfig(talconfigWith('networkInterfaces: []'), 8, { severity: 'error' }) },
});
testRule('talos/tool-value', {
  valid: { 'several addresses': edited(talconfigWith(), '10.0.0.21', '"10.0.0.21, w1.example"') },
  invalid: { "TOPF's role": { files: edited(TOPF, 'control-plane', 'controlplane'), at: ['talos/topf.yaml:5'] } },
});
const TIME = 'machine:\n  time: {}\n';
testRule('talos/unused-folder', {
  valid: { 'a listed host': { ...TOPF, 'talos/node/w1/a.yaml': TIME } },
  invalid: { 'another host': { files: { ...TOPF, 'talos/node/w2/a.yaml': TIME }, at: ['talos/node/w2/a.yaml:1'] } },
});

const gated = (gate: string) => given('all', machine(`kubelet: { extraArgs: { feature-gates: "${gate}" } }`), 'v1.9.0');
const on = (version: string, files: Files) => edited(files, 'v1.34.2', version);
testRule('component/locked-gate', {
  valid: {
    'a gate that is on': on('v1.30.0', gated('KMSv2=true')),
    'an earlier release': on('v1.28.0', gated('KMSv2=false')),
  },
  invalid: { 'a gate that is off': inPatch(on('v1.30.0', gated('KMSv2=false')), 2) },
});

test("leaves a chart's values alone", async () => {
  const { files } = await checkFiles({ 'talos/apps/cilium/values.yaml': 'cluster:\n  name: home\n  id: 1\n' });
  expect(files.checked.filter(({ kind }) => kind === 'talos')).toEqual([]);
});

test('gives the shared cluster its network', async () => {
  const files = given('all', cluster('network: { cni: { name: none } }', 'proxy: { disabled: true }'));
  const [home] = (await analyseHead({ workspace: memoryWorkspace(files) })).get(clusters);
  expect(home?.network).toMatchObject({
    bundledPlugin: { value: false },
    kubeProxy: { value: false },
    localApi: { value: 'localhost:7445' },
  });
});

test.each([
  ['cluster/range-overlap', talconfigWith('clusterPodNets: [10.96.0.0/16]')],
  ['cluster/node-label', talconfigWith('worker: { nodeLabels: { a: b/c } }')],
  ['cluster/no-worker', edited(talconfigWith(), '  - { hostname: w1', '#')],
  ['component/removed-gate', given('all', machine('kubelet: { extraConfig: { featureGates: { KMSv2: true } } }'))],
])('brings the shared rule %s', async (rule, files) => {
  expect((await checkFiles(files)).findings.map((finding) => finding.rule)).toEqual([rule]);
});

test('explains a value and the patch that it beat, and never shows a key', async () => {
  const files = {
    ...talconfigWith(
      'patches: ["@patch.yaml"]',
      'controlPlane:',
      '  patches:',
      '    - "machine: { install: { disk: /dev/vda } }"',
    ),
    ...machine('install: { disk: /dev/vdb }', `ca: { key: ${KEY} }`),
  };
  const [node] = (await analyseHead({ workspace: memoryWorkspace(files) })).get(explainedNodes);
  expect(explanationText([explainNode(node!, 'machine.install.disk', false)])).toMatch(
    /= "\/dev\/vdb"\n {2}set at talos\/patch.yaml:2 .*\n {2}beats "\/dev\/vda", set at talos\/talconfig.yaml:11/,
  );
  expect(JSON.stringify([explainNode(node!, undefined, true), await checkFiles(files)])).not.toContain(
    KEY.slice(40, 70),
  );
});

test.each([
  ['one machine', machine(`certSANs: [${'a,'.repeat(10_000)}a]`)],
  [
    'all machines',
    {
      ...talconfigWith(
        ...Array.from({ length: 60 }, (_, n) => `  - { hostname: n${n}, ipAddress: n${n}, installDisk: a }`),
        'patches: ["@patch.yaml"]',
      ),
      ...machine(`certSANs: [${'a,'.repeat(9_000)}a]`),
    },
  ],
])('stops at the limit for %s', async (whose, files) => {
  const report = await checkFiles(files);
  expect(places(report)).toEqual([expect.stringContaining('error syntax/limit')]);
  expect(report.findings[0]?.message).toContain(whose);
});
