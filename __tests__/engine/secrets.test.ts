import { describe, expect, test } from '@jest/globals';
import { inventories } from '../../src/ansible/discovery/registry.js';
import { explain } from '../../src/engine/explain/explanation.js';
import { analyseHead } from '../../src/engine/check.js';
import type { Report } from '../../src/engine/report.js';
import { FORMATS, formatReport } from '../../src/report/index.js';
import { memoryWorkspace } from '../../src/workspace/overlay.js';
import { applyEdits, checkFiles, checkScenario } from '../support/rule-tester.js';

const HOSTS = `[all]
cp1 ansible_host=10.40.0.11
w1 ansible_host=10.40.0.21
[kube_control_plane]
cp1
[etcd]
cp1
[kube_node]
w1
[k8s_cluster:children]
kube_control_plane
kube_node
`;

const kubespray = (variables = '', hosts = '') => ({
  'inventory/hosts.ini': `${HOSTS}${hosts}\n`,
  'inventory/group_vars/all.yml': `ansible_user: deploy\nkube_network_plugin: calico\n${variables}\n`,
});
const everyFormat = (report: Report) => FORMATS.map((format) => formatReport(report, format)).join('\n');

async function planOf(before: string, after: string) {
  const report = await checkScenario({ before: kubespray(before), files: kubespray(after) });
  return { report, variables: report.changes.flatMap(({ variables }) => variables) };
}

const KNOWN_BY_NAME_OR_SHAPE = [
  'kube_vip_bgp_peerpass: PLANTED1',
  'wireguard_privkey: PLANTED2',
  'tailscale_authkey: PLANTED3',
  'ldap_bindpw: PLANTED4',
  'vault_secret_id: PLANTED5',
  'encryption_key_base64: PLANTED6',
  'api_key_prod: PLANTED7',
  'flux_repo: https://PLANTED8@git.example.com/infra.git',
  'http_proxy: http://ops@corp.example:PLANTED9@proxy.example.com:3128',
  'datastore: postgres://k3s:ab/PLANTED10@10.0.0.5:5432/k3s',
  'app_env: [{name: DB_PASSWORD, value: PLANTED11}]',
  'app_env:\n  - value: PLANTED11\n    name: db_password',
  'extra_args: [--token, PLANTED12]',
  'extra_args:\n  - --token\n  - PLANTED12',
  `admin_hash: "{{ 'PLANTED13' | password_hash('sha512') }}"`,
  'dash_users: ["admin:$$apr1$$abcd$$PLANTED14"]',
  'docker_config: {auths: {r.example.com: {auth: PLANTED15}}}',
  'docker_config:\n  auths:\n    r.example.com:\n      auth: PLANTED15',
  'extra_manifests: [{kind: Secret, stringData: {smtp: PLANTED16}}]',
  'extra_manifests: [{kind: Secret, data: {smtp: PLANTED16}}]',
  'vault_db_password: >-\n  PLANTED17',
  'ansible_pasword: PLANTED18',
];

describe('the plan', () => {
  test.each([
    ...KNOWN_BY_NAME_OR_SHAPE,
    'smtp: PLANTED',
    'smtp: sunshine',
    'smtp: correct horse battery staple',
    'smtp: 48151623',
    'smtp: 12345abc',
    'smtp: zq7xkFaaa/',
    'smtp: https://hooks.example.com/services/T0PLANTED/x',
    'smtp: https://example.com/?sig=PLANTED',
    'db_password: 10.0.0.1',
    'db_pin: 1234',
  ])('says only that %j changed', async (line) => {
    const { report, variables } = await planOf('', line);
    expect(variables).toEqual([{ name: line.split(':')[0], hosts: ['cp1', 'w1'] }]);
    expect(everyFormat(report)).not.toMatch(/PLANTED|sunshine|horse/);
  });

  test.each([
    ...['true', '8080', '512Mi', 'v1.33.4+k3s1', '10.40.0.6', '10.40.0.0/24', 'fd00::/64', '10.0.0.1-10.0.0.9'],
    ...[
      'registry.acme.example',
      '/var/lib/acme',
      'ghcr.io/acme/shop:1.4.2',
      'nginx:1.27',
      'cp1',
      'kube_node',
      'cilium',
    ],
    ...['https://mirror.acme.example:8443', 'cp1:6443'],
  ])('shows %s', async (value) => {
    expect((await planOf('', `setting: ${value}`)).variables).toMatchObject([{ before: null, after: value }]);
  });

  test('shows addresses under a name that only sounds secret', async () => {
    const name = 'supplementary_addresses_in_ssl_keys';
    const { variables } = await planOf(`${name}: [10.40.0.5]`, `${name}: [10.40.0.6]`);
    expect(variables).toMatchObject([{ before: '["10.40.0.5"]', after: '["10.40.0.6"]' }]);
  });
});

test.each(KNOWN_BY_NAME_OR_SHAPE)('explain masks %j, and shows other values', async (line) => {
  const analysis = await analyseHead({ workspace: memoryWorkspace(kubespray(`${line}\nmotto: Zq7shown`)) });
  const [inventory] = analysis.get(inventories);
  const text = JSON.stringify(explain(analysis, inventory!, 'w1', undefined, false));
  expect(text).not.toContain('PLANTED');
  expect(text).toContain('Zq7shown');
});

describe('a finding', () => {
  const RKE = 'nodes:\n  - address: 10.50.0.11\n    user: ops\n    role: [controlplane, etcd, worker]\n';

  test.each(
    Object.entries({
      'a block scalar above it': kubespray('vault_db_password: >-\n  PLANTED1\nansible_port: 99999'),
      'an innocent name above it': kubespray('smtp: PLANTED1\nansible_port: 99999'),
      'a line that strayed under a list of names': { 'cluster.yml': `${RKE}    smtp plantedword\n` },
      'a comment beside it': kubespray('ansible_port: 99999 # was PLANTED1'),
      'an embedded Secret': {
        'cluster.yml': `${RKE}addons: |-\n  apiVersion: v1\n  kind: Secret\n  metadata:\n    name: a\n  stringData:\n    smtp: PLANTED1\nbogus_key: 1\n`,
      },
      'the text of its fix': kubespray('', '[all:vars]\nansible_become_pass=ab #PLANTED1'),
      'a broken host line': kubespray('', '[kube_node]\nw9 ansible_host=10.40.0.29 ansible_become_pass PLANTED1'),
      'a stray word on a host line': kubespray('', '[kube_node]\nw9 smtp=a PLANTED1'),
      'YAML that was pasted into an INI inventory': kubespray('', '[kube_node]\nsmtp: >-\n  planted00000000\n[oops'),
      'a misspelt name': kubespray('ansible_pasword: PLANTED1'),
    }),
  )('repeats no secret from %s', async (_, files) => {
    const report = await checkFiles(files);
    expect(report.findings).not.toEqual([]);
    expect(everyFormat(report)).not.toMatch(/planted/i);
  });

  test('shows the key of a masked line', async () => {
    const { findings } = await checkFiles(kubespray('smtp: sunshine\nansible_port: 99999'));
    expect(findings.map(({ excerpt }) => excerpt?.lines)).toContainEqual(['smtp: ********', 'ansible_port: 99999']);
  });

  test.each([
    ['wroker', { 'cluster.yml': RKE.replace('worker', 'wroker') }],
    ['kube_nodez', kubespray('', '[site:children]\nkube_nodez')],
    ['ansible_prot', kubespray('ansible_prot: 22')],
  ])('still quotes the typo %s', async (typo, files) => {
    const [finding] = (await checkFiles(files)).findings.filter(({ message }) => message.includes(typo));
    expect(finding?.excerpt?.lines.at(-1)).toContain(typo);
  });

  test.each([
    ['icinga2', '  roles:\n    - icinga2'],
    ['host_vars/db-QLD.yml', '  vars_files:\n    - host_vars/db-QLD.yml\n  roles: [app]'],
    [
      'deploy_key',
      '  tasks:\n    - git:\n        repo: a\n        dest: /b\n        deploy_key: deploy_key_PLANTED.pem',
    ],
  ])('names %s, which a play gets wrong', async (name, body) => {
    const report = await checkFiles({ 'site.yml': `- hosts: all\n${body}\n`, 'roles/app/tasks/main.yml': '- ping:\n' });
    expect(report.findings.map(({ message }) => message).join()).toContain(`"${name}"`);
    expect(everyFormat(report)).not.toContain('PLANTED');
  });

  test('has a fix that works around a value without repeating it', async () => {
    const files = kubespray('smtp: {{ relay }}-PLANTED1');
    const report = await checkFiles(files);
    expect(everyFormat(report)).not.toContain('PLANTED');
    expect(applyEdits(files, report.findings)['inventory/group_vars/all.yml']).toMatch(
      /smtp: (["'])\{\{ relay \}\}-PLANTED1\1\n/,
    );
  });
});

test('a long folder and a numbered variable stay readable', async () => {
  const { findings } = await checkFiles({
    'ansible.cfg': '[defaults]\ninventory = hosts.ini\n',
    'hosts.ini': '[web]\nweb1\n',
    'group_vars/web.yml': 'lxc_webServer01_name: a\n',
    'site.yml': '- hosts: web\n  roles: [smartmontools]\n',
    'roles/smartmontools/tasks/main.yml':
      '- template: { src: etc/default/smartd.conf, dest: "/etc/{{ lxc_webserver01_name | default(1) }}" }\n',
    'roles/smartmontools/templates/etc/default/smartd.conf.j2': 'a\n',
  });
  const said = findings.map(({ message, help }) => `${message} ${help}`).join('\n');
  expect(said).toContain('lxc_webServer01_name');
  expect(said).toContain('"roles/smartmontools/templates/etc/default/"');
});

describe('a name that is no secret', () => {
  const deployment = (selected: string, container = '', label = 'paperless-ngx') => `apiVersion: apps/v1
kind: Deployment
metadata: { name: paperless }
spec:
  selector:
    matchLabels:
      app.kubernetes.io/instance: ${selected}
  template:
    metadata:
      labels: { app.kubernetes.io/instance: ${label} }
    spec:
      containers:
        - name: app
          image: nginx:1.27
          ${container}
---
apiVersion: v1
kind: Secret
metadata: { name: paperless }
stringData:
  GOTENBERG_URI: PLANTED1
`;
  const built = (text: string) => ({ 'kustomization.yaml': 'resources: [app.yaml]\n', 'app.yaml': text });
  const reading = (key: string) => `env: [{ name: A, valueFrom: { secretKeyRef: { name: paperless, key: ${key} } } }]`;
  const readingInBlock = (key: string) =>
    [
      'env:',
      '  - name: A',
      '    valueFrom:',
      '      secretKeyRef:',
      '        name: paperless',
      `        key: ${key}`,
    ].join('\n          ');
  const play = (tasks: string) => ({ 'hosts.ini': '[web]\nweb1\n', 'site.yml': `- hosts: web\n  tasks:\n${tasks}\n` });

  test.each<[string, Record<string, string>, string[]]>([
    [
      'a label, and the object that is named like it',
      built(deployment('paperless-ng')),
      ['"paperless"', 'paperless-ng'],
    ],
    [
      'a typo in capitals, and the name that was meant',
      built(deployment('paperless-ngx', reading('GOTENBERG_UR'))),
      ['"GOTENBERG_UR"', '"GOTENBERG_URI"'],
    ],
    [
      'the key of a Secret, where it is referred to',
      built(deployment('paperless-ngx', readingInBlock('hermes-webhook-secret'))),
      ['has no key "hermes-webhook-secret"', 'name: paperless'],
    ],
    ['a misspelt boolean', built(deployment('paperless-ngx', 'tty: tre')), ['tty: tre']],
    [
      'a registered result',
      play('    - command: ip route\n      register: rotes\n    - debug: { msg: "{{ routes.stdout }}" }'),
      ['rotes'],
    ],
    ['a name with a digit for a word', play('    - template: { src: fail2ban.conf, dest: /a }'), ['"fail2ban.conf"']],
  ])('shows: %s', async (_, files, names) => {
    const report = await checkFiles(files);
    for (const name of names) expect(formatReport(report, 'text')).toContain(name);
    expect(everyFormat(report)).not.toContain('PLANTED');
  });

  test.each([
    ['random text as a label', built(deployment('xK9fPLANTED2q'))],
    ['a word that is far from every name', built(deployment('paperless-ngx', reading('PLANTEDWORD')))],
    ['random text in place of a key', built(deployment('paperless-ngx', readingInBlock('xK9fPLANTED2q')))],
    ['a key under what is no reference', kubespray('tls_secret:\n  key: planted-words\nansible_port: 99999')],
    ['a value after the labels', kubespray('a: { labels: { b: c }, smtp: planted }\nansible_port: 99999')],
    [
      'a value in a mapping that only sounds like labels',
      kubespray('label_studio:\n  smtp: planted\nansible_port: 99999'),
    ],
    [
      'a value under a key that only ends like a naming one',
      kubespray('runner_register: planted\nansible_port: 99999'),
    ],
  ])('is not taken for one: %s', async (_, files) => {
    const report = await checkFiles(files);
    expect(report.findings).not.toEqual([]);
    expect(everyFormat(report)).not.toMatch(/planted/i);
  });
});

test('a stray value is not shown in the spelling that a rule proposes for it', async () => {
  const report = await checkFiles(kubespray('', '[kube_node]\nsmtp:plantedword'));
  expect(report.findings.map(({ rule }) => rule)).toContain('cluster/node-name');
  expect(everyFormat(report)).not.toMatch(/planted/i);
});

test('a secret that is read as part of a host name is not in the fingerprint', async () => {
  const fingerprints = async (secret: string) =>
    (await checkFiles({ 'hosts.yml': `all:\n  hosts:\n    ansible_become_pass:${secret}\n    web1\n` })).findings.map(
      ({ rule, fingerprint }) => [rule, fingerprint],
    );
  expect(await fingerprints('one')).toEqual([['ansible/missing-colons', expect.any(String)]]);
  expect(await fingerprints('one')).toEqual(await fingerprints('two'));
});
