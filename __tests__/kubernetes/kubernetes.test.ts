import { describe, expect, test } from '@jest/globals';
import { configMapWith, manifestsIn } from '../../src/kubernetes/index.js';
import { SourceFile } from '../../src/core/source-file.js';
import { toPlain } from '../../src/core/value.js';
import { checkFiles, places, testRule } from '../support/rule-tester.js';

/** The first line of data is line 6. */
const settings = (...lines: string[]) => ({ 'app.yaml': configMapWith('settings', lines) });
const named = (name: string) => ({ 'app.yaml': configMapWith(name, ['A: b']) });
const asResource = { 'kustomization.yaml': 'resources: [app.yaml]\n' };
const asPatch = { 'kustomization.yaml': 'resources: [https://example.com/base.yaml]\npatches:\n  - path: app.yaml\n' };
const HEAD = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n';

testRule('kubernetes/configmap-data', {
  valid: {
    'absent data': { 'app.yaml': HEAD },
    'null data': settings(),
    'empty data': { 'app.yaml': `${HEAD}data: {}\nbinaryData: []\n` },
    'a variable for the whole': settings('${ENTRIES}'),
    'a word for a script to replace': settings('ENTRIES_GO_HERE'),
    'a value of just 1 MiB': settings(`page: ${'x '.repeat(2 ** 19 - 1)}xx`),
  },
  invalid: {
    'lines of an env file': { files: settings('A=1', 'B=2'), at: ['app.yaml:6'], help: /cannot unmarshal string/ },
    'a list': { files: settings('- A: b'), at: ['app.yaml:6'], message: /is a list/ },
    'more than 1 MiB in all': {
      files: settings(`a: ${'x '.repeat(300_000)}`, `b: ${'x '.repeat(300_000)}`),
      at: ['app.yaml:4'],
      message: /1172 KiB/,
    },
  },
});

testRule('kubernetes/configmap-value', {
  valid: {
    'what only looks like a number': settings(
      'a: 10.0.0.1-10.0.0.9',
      'b: 10.0.0.0/24',
      'c: 1.2.3',
      'd: 2024-01-01',
      'e: 1:30',
    ),
    'empty values': settings('a:', 'b: ""', 'c: {}', 'd: []', 'e: ~'),
    'Flux and SOPS': settings('a: ${PORT}', 'b: ENC[AES256_GCM,data:aa,type:int]'),
    "Python's format fields": settings('a: {port}'),
    'a word that Kustomize keeps as text': { ...settings('a: yes'), ...asResource },
    "a source for Kustomize's replacements": {
      'app.yaml': `${HEAD}  annotations:\n    config.kubernetes.io/local-config: "true"\ndata:\n  replicas: 3\n`,
      'other.yaml': configMapWith('other', ['a: b']),
    },
    'a mapping in a patch': { ...settings('nodes:', '  size: 3'), ...asPatch },
  },
  invalid: {
    'numbers and booleans': {
      files: settings('a: 8080', 'b: on', 'c: 1.10'),
      at: ['app.yaml:6', 'app.yaml:7', 'app.yaml:8'],
      severity: 'error',
      fixed: settings('a: "8080"', 'b: "on"', 'c: "1.10"'),
    },
    'a forgotten bar': { files: settings('app.yaml:', '  port: 80'), at: ['app.yaml:6'], help: /"\|"/ },
    'JSON without quotes': { files: settings('a: ["b"]'), at: ['app.yaml:6'], fixed: settings(`a: '["b"]'`) },
    'true under Kustomize': { files: { ...settings('a: true'), ...asResource }, at: ['app.yaml:6'], severity: 'error' },
    'a number in a patch': { files: { ...settings('a: 1'), ...asPatch }, at: ['app.yaml:6'], severity: 'warning' },
    'a JSON manifest': {
      files: { 'app.json': '{\n"apiVersion": "v1",\n"kind": "ConfigMap",\n"data": {"a": 1}\n}\n' },
      at: ['app.json:4'],
    },
    'an item of a List': {
      files: {
        'app.yaml': 'apiVersion: v1\nkind: List\nitems:\n  - apiVersion: v1\n    kind: ConfigMap\n    data: {a: 1}\n',
      },
      at: ['app.yaml:6'],
    },
    'a heredoc': {
      files: {
        'up.sh': `#!/bin/sh\nkubectl apply -f - <<EOF\n${configMapWith('settings', ['a: 1', 'b: $PORT'])}EOF\n`,
      },
      at: ['up.sh:8'],
    },
  },
});

testRule('kubernetes/configmap-key', {
  valid: {
    'ordinary keys': settings('.env: a', 'A_b-c.d: a', '9000: default/db:5432'),
    'a directive of a patch': { ...settings('$patch: replace'), ...asPatch },
    'a key that is filled in': settings('${NAME}.conf: a'),
  },
  invalid: {
    'a generated key': {
      files: { 'kustomization.yaml': 'configMapGenerator:\n  - name: web\n    literals: [conf/site=a]\n' },
      at: ['kustomization.yaml:3'],
    },
    'a slash': { files: settings('conf/site: a'), at: ['app.yaml:6'], fixed: settings('conf_site: a') },
    'dots and an index': {
      files: settings('..data: a', '.: a', 'hosts[0]: a'),
      at: ['app.yaml:6', 'app.yaml:7', 'app.yaml:8'],
    },
    'a long key': { files: settings(`${'k'.repeat(254)}: a`), at: ['app.yaml:6'], message: /253/ },
    'a key on both sides': {
      files: { 'app.yaml': `${HEAD}data:\n  a: b\nbinaryData:\n  a: Yg==\n` },
      at: ['app.yaml:8'],
    },
  },
});

testRule('kubernetes/configmap-duplicate-key', {
  valid: { 'the same value twice': settings('a: b', 'a: b') },
  invalid: {
    'another value': { files: settings('a: b', 'a: c'), at: ['app.yaml:7'], severity: 'warning' },
    'a second data': { files: { 'app.yaml': `${HEAD}data:\n  a: b\ndata:\n  c: d\n` }, at: ['app.yaml:7'] },
  },
});

testRule('kubernetes/configmap-name', {
  valid: {
    'a dotted name': named('web.v2-settings'),
    'a token': named('APP_NAME-settings'),
    'a variable': named('$(APP)-settings'),
    'any name in a patch': { ...named('not_used'), ...asPatch },
  },
  invalid: {
    'camel case': { files: named('webSettings'), at: ['app.yaml:4'], severity: 'error', fixed: named('web-settings') },
    'a name that Kustomize keeps': {
      files: { ...named('web_a'), ...asResource },
      at: ['app.yaml:4'],
      severity: 'error',
    },
    'a generated name': {
      files: { 'kustomization.yaml': 'configMapGenerator:\n  - name: web_a\n' },
      at: ['kustomization.yaml:2'],
      message: '"web_a"',
    },
  },
});

const flannel = (json: string) => ({
  'cni/flannel.yaml': configMapWith('kube-flannel-cfg', ['net-conf.json: |', `  ${json}`]),
});
const rke = (plugin: string, folder = '.') => ({
  [`${folder}/cluster.yml`.replace('./', '')]:
    `nodes:\n  - {address: 10.0.0.11, user: rke, role: [controlplane, etcd, worker]}\nnetwork:\n  plugin: ${plugin}\nservices:\n  kube-controller:\n    cluster_cidr: 10.50.0.0/16\n`,
});

testRule('kubernetes/flannel-network', {
  valid: {
    'a wider network': { ...rke('none'), ...flannel('{"Network": "10.48.0.0/12"}') },
    'another plugin': { ...rke('calico'), ...flannel('{"Network": "10.244.0.0/16"}') },
    'two clusters': { ...rke('none', 'a'), ...rke('none', 'b'), ...flannel('{"Network": "10.244.0.0/16"}') },
    'a variable': { ...rke('none'), ...flannel('{"Network": "${POD_CIDR}"}') },
    'a base that is patched': {
      ...rke('none'),
      ...flannel('{"Network": "10.244.0.0/16"}'),
      'cni/net.yaml': flannel('{"Network": "10.50.0.0/16"}')['cni/flannel.yaml'],
      'cni/kustomization.yaml': 'resources: [flannel.yaml]\npatchesStrategicMerge: [net.yaml]\n',
    },
  },
  invalid: {
    'the default network': {
      files: { ...rke('none'), ...flannel('{"Network": "10.244.0.0/16"}') },
      at: ['cni/flannel.yaml:7'],
      fixed: flannel('{"Network": "10.50.0.0/16"}'),
    },
  },
});

describe('files that do not parse', () => {
  test('a broken ConfigMap gives its syntax error alone', async () => {
    const report = await checkFiles(settings('a: 1', 'b: "open'));
    expect(report.findings.map(({ rule }) => rule)).toEqual(['syntax/yaml']);
  });

  test('a script in a value does not make it a template', async () => {
    const report = await checkFiles(settings('run.sh: |', '  echo ${HOME} {{ x }}', 'b: c: d'));
    expect(places(report)).toEqual(['error syntax/yaml app.yaml:8']);
  });

  test("Flannel's JSON is read too", async () => {
    expect(places(await checkFiles(flannel('{"Network": "10.244.0.0/16",}')))).toEqual([
      'error syntax/json cni/flannel.yaml:7',
    ]);
  });

  test.each(
    Object.entries({
      'a Go template': settings('{{- range .Values }}', 'a: 1', '{{- end }}'),
      'a Jinja template': settings('{% if x %}', 'a: {{ y }}', '{% endif %}'),
      'a ytt template': settings('#@ if data.values.x:', 'a: 1', '#@ end'),
      'a Terraform template': settings('%{ for x in y ~}', 'a: b', '%{ endfor ~}'),
      'a vendored release': { 'app.yaml': `${HEAD}---\nkind: CustomResourceDefinition\n---\nkind: Deployment\n` },
      'notes without an extension': { NOTES: `${HEAD}then run: kubectl: apply\n` },
    }),
  )('%s is skipped', async (_, files) => {
    const report = await checkFiles(files);
    expect(places(report)).toEqual([]);
    expect(report.files.skipped.map(({ file }) => file)).toEqual(Object.keys(files));
  });

  test.each<[string, Record<string, string>]>([
    ['a broken neighbour', { 'app.yaml': `${HEAD}---\nkind: Deployment\nspec: a: b\n` }],
    ['a reference', { 'app.yaml': 'kind: HelmRelease\nspec:\n  valuesFrom:\n    - kind: ConfigMap\n  a: b: c\n' }],
    ['another API group', { 'app.yaml': 'apiVersion: example.com/v1\nkind: ConfigMap\ndata: {a: 1}\n' }],
    ['a script that writes a manual', { 'doc.sh': `#!/bin/sh\ncat > README.md <<EOF\n${HEAD}Then: run: it\nEOF\n` }],
  ])('%s has no findings', async (_, files) => {
    expect(places(await checkFiles(files))).toEqual([]);
  });
});

test('a manifest has its text both as written and with unknowns', () => {
  const [manifest] = manifestsIn(new SourceFile('a.yaml', configMapWith('${NAME}', ['a: b'], 'shop'))).manifests;
  expect(manifest).toMatchObject({ kind: 'ConfigMap', name: undefined, namespace: 'shop' });
  expect(JSON.stringify(toPlain(manifest!.written))).toContain('${NAME}');
});

testRule('kubernetes/configmap-field', {
  valid: {
    'no data': { 'app.yaml': HEAD },
    "SOPS's record": { 'app.yaml': `${HEAD}sops: { version: 3.9.0 }\n` },
    'a stray field beside the data': { 'app.yaml': `${HEAD}type: Opaque\ndata: { A: b }\n` },
    'a directive': { 'app.yaml': `${HEAD}$patch: delete\n` },
  },
  invalid: {
    'entries at the margin': { files: { 'app.yaml': `${HEAD}data:\nA: b\nC: d\n` }, at: ['app.yaml:6'] },
    'data under metadata': { files: { 'app.yaml': `${HEAD}  data:\n    A: b\n` }, at: ['app.yaml:5'] },
    'data under spec': { files: { 'app.yaml': `${HEAD}spec:\n  data: { A: b }\n` }, at: ['app.yaml:5'] },
    "a Secret's field": {
      files: { 'app.yaml': `${HEAD}stringData: { A: b }\n` },
      at: ['app.yaml:5'],
      fixed: { 'app.yaml': `${HEAD}data: { A: b }\n` },
    },
  },
});

describe('a typo in a file that a recogniser must still find', () => {
  const KUBEADM = 'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nclusterName: shop\n';
  const K0S = 'apiVersion: k0s.k0sproject.io/v1beta1\nkind: ClusterConfig\nspec: {}\n';
  const POOL = 'apiVersion: metallb.io/v1beta1\nkind: IPAddressPool\nmetadata: { name: a }\n';
  const RKE = 'nodes:\n  - address: 10.0.0.11\n    user: rke\n    role: [controlplane, etcd, worker]\n';

  test.each([
    ['a kind without its colon', HEAD.replace('kind:', 'kind'), 2],
    ['a kind one blank too deep', K0S.replace('kind', ' kind'), 2],
    ["kubeadm's apiVersion without its colon", KUBEADM.replace('apiVersion:', 'apiVersion'), 1],
    ["MetalLB's apiVersion without its colon", POOL.replace('apiVersion:', 'apiVersion'), 1],
    ['the only address without its colon', RKE.replace('address:', 'address'), 2],
    ['a variable as a value', `${HEAD}data:\n  a: \${A}\n  b: "{{ b }}"\n  c: d: e\n`, 8],
    ['a variable in an RKE file', `${RKE}ssh_key_path: \${KEY}\nnetwork\n  plugin: canal\n`, 6],
  ])('%s', async (_, text, line) => {
    expect(places(await checkFiles({ 'it.yaml': text }))).toEqual([`error syntax/yaml it.yaml:${line}`]);
  });

  test.each([KUBEADM, K0S])('a Latin-1 byte in %j', async (text) => {
    const report = await checkFiles({ 'it.yaml': Buffer.from(`${text}# Zürich\n`, 'latin1') });
    expect(places(report)).toEqual(['error syntax/encoding it.yaml:4']);
  });

  test('a token that YAML cannot read still marks a template', async () => {
    expect(places(await checkFiles(settings('a: @VALUE@')))).toEqual([]);
  });
});
