import { describe, expect, test } from '@jest/globals';
import {
  clusterWith,
  HOSTS_REFERENCE,
  hostsWith,
  operationText,
  operationWith,
  playbook,
  reference,
  secretWith,
  soundCluster,
  VARIABLES_REFERENCE,
  variablesWith,
} from '../../src/installers/kubean/examples.js';
import { also, applyEdits, checkFiles, places, testRule } from '../support/rule-tester.js';

const OPERATION = 'ClusterOperation.yml';
const HOSTS = 'HostsConfCM.yml';
const VARIABLES = 'VarsConfCM.yml';
const image = (tag) => ({ image: `registry.example.org:5000/mirror/spray-job:${tag}` });
const healthy = (...changes) =>
  Object.assign({ ...soundCluster(), ...operationWith(playbook('cluster.yml')) }, ...changes);
/** The operation's own lines start at line 8. */
const running = (spec, options?) => healthy(operationWith(spec, options));
const edited = (path, old, text, files = healthy()) => ({ ...files, [path]: files[path].replace(old, text) });
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const withSecret = (...data) =>
  healthy(clusterWith(HOSTS_REFERENCE, VARIABLES_REFERENCE, reference('sshAuthRef', 'edge-ssh')), secretWith(...data));
const hook = (action, ...more) => [
  'postHook:',
  '  - actionType: playbook',
  `    action: ${action}`,
  ...more.map((line) => `    ${line}`),
];
const FROM_CONFIG_MAP = ['actionSource: configmap', reference('actionSourceRef', 'edge-vars')];

testRule('kubean/invalid-field', {
  valid: {
    'a shell hook with any text': running([
      ...playbook('cluster.yml'),
      'preHook:',
      '  - { actionType: shell, action: "cat <FILE> | x" }',
    ]),
    'fields that the operator leaves empty': running(playbook('cluster.yml', 'preHook:', 'hostsConfRef: null')),
    "another operator's Cluster": healthy({ 'db.yml': 'apiVersion: postgresql.cnpg.io/v1\nkind: Cluster\nspec: {}\n' }),
    'a Kustomize patch': healthy({
      'edge/kustomization.yaml': 'resources: [https://example.com/base.yaml]\npatches:\n  - path: image.yml\n',
      'edge/image.yml':
        'apiVersion: kubean.io/v1alpha1\nkind: ClusterOperation\nmetadata: { name: edge-install }\nspec: { image: a }\n',
    }),
  },
  invalid: {
    'a hook of another type': {
      files: running([...playbook('cluster.yml'), 'preHook:', '  - { actionType: script, action: a }']),
      at: [`${OPERATION}:11`],
      help: /unknown action type/,
    },
    'an empty cluster': { files: edited(OPERATION, 'cluster: edge', 'cluster: ""'), at: [`${OPERATION}:6`] },
    'no variables reference': {
      files: healthy(clusterWith(HOSTS_REFERENCE)),
      at: ['Cluster.yml:5'],
      message: /varsConfRef/,
    },
    'a reference without a namespace': {
      files: healthy(clusterWith('hostsConfRef: { name: edge-hosts }', VARIABLES_REFERENCE)),
      at: ['Cluster.yml:6'],
    },
    'extraArgs as a list': {
      files: running(playbook('scale.yml', 'extraArgs: [--limit, node2]')),
      at: [`${OPERATION}:10`],
    },
  },
});

testRule('kubean/unknown-field', {
  valid: { "an old release's backoffLimit": running(playbook('cluster.yml', 'backoffLimit: 0'), image('v0.7.4')) },
  invalid: {
    'a capital in kubeconfRef': {
      files: healthy(clusterWith(HOSTS_REFERENCE, VARIABLES_REFERENCE, reference('kubeConfRef', 'a'))),
      at: ['Cluster.yml:8'],
      severity: 'warning',
    },
    'a typo in a required field': {
      files: edited('Cluster.yml', 'hostsConfRef', 'hostConfRef'),
      at: ['Cluster.yml:6'],
      severity: 'error',
    },
  },
});

testRule('kubean/unknown-kind', {
  valid: { 'a Manifest': healthy({ 'm.yml': 'apiVersion: kubean.io/v1alpha1\nkind: Manifest\nspec: { a: 1 }\n' }) },
  invalid: {
    'a version that is not served': {
      files: edited('Cluster.yml', 'v1alpha1', 'v1'),
      at: ['Cluster.yml:1'],
      severity: 'warning',
    },
  },
});

testRule('kubean/missing-object', {
  valid: {
    'a Secret and a kubeconfig that are kept elsewhere': healthy(
      clusterWith(HOSTS_REFERENCE, VARIABLES_REFERENCE, reference('sshAuthRef', 'a'), reference('kubeconfRef', 'b')),
    ),
    'the same names in two folders': { ...inFolder('a', healthy()), ...inFolder('b', healthy()) },
    'an operation in another folder': {
      ...inFolder('a', soundCluster()),
      ...inFolder('b', operationWith(playbook('ping.yml'))),
    },
    'a ConfigMap without a namespace': edited(HOSTS, '  namespace: kubean-system\n', ''),
    'a generated ConfigMap': healthy({
      [HOSTS]: '',
      'kustomization.yaml': 'configMapGenerator:\n  - name: edge-hosts\n',
    }),
  },
  invalid: {
    'a misspelt cluster': {
      files: edited(OPERATION, 'cluster: edge', 'cluster: egde'),
      at: [`${OPERATION}:6`],
      severity: 'warning',
      fixed: { [OPERATION]: healthy()[OPERATION] },
    },
    'another namespace': {
      files: edited(VARIABLES, 'kubean-system', 'default'),
      at: ['Cluster.yml:7'],
      severity: 'warning',
      message: /namespace "default"/,
    },
    'the next of a series, which may be elsewhere': {
      files: {
        ...inFolder('a', edited('Cluster.yml', 'name: edge\n', 'name: edge1\n', soundCluster())),
        [OPERATION]: healthy()[OPERATION].replace('cluster: edge', 'cluster: edge2'),
      },
      at: [`${OPERATION}:6`],
      severity: 'notice',
    },
    'an operation alone': { files: operationWith(playbook('ping.yml')), at: [`${OPERATION}:6`], severity: 'notice' },
  },
});

testRule('kubean/missing-key', {
  valid: { 'a Secret with stringData': withSecret('ssh-privatekey: ${KEY}'), 'no variables': healthy(variablesWith()) },
  invalid: {
    'group_vars.yaml': {
      files: edited(VARIABLES, 'vars.yml', 'vars.yaml'),
      at: [`${VARIABLES}:7`],
      fixed: { [VARIABLES]: healthy()[VARIABLES] },
    },
    id_rsa: { files: withSecret('id_rsa: ${KEY}'), at: ['SSHAuthSec.yml:7'] },
    "an action's key": {
      files: running(playbook('tune.yml', ...FROM_CONFIG_MAP)),
      at: [`${VARIABLES}:7`],
      message: /tune\.yml/,
    },
  },
});

testRule('kubean/mixed-namespaces', {
  valid: {
    'any one namespace': also(
      ['kubean/missing-object'],
      healthy(
        clusterWith(
          reference('hostsConfRef', 'a', 'x'),
          reference('varsConfRef', 'b', 'x'),
          reference('kubeconfRef', 'c'),
        ),
      ),
    ),
  },
  invalid: {
    'the odd one of two': {
      files: healthy(clusterWith(reference('hostsConfRef', 'edge-hosts', 'x'), VARIABLES_REFERENCE)),
      at: ['Cluster.yml:6'],
    },
  },
});

testRule('kubean/invalid-image', {
  valid: {
    'no tag': running(playbook('cluster.yml'), { image: 'ghcr.io/kubean-io/spray-job' }),
    'a digest': running(playbook('cluster.yml'), image(`v0.29.1@sha256:${'a'.repeat(64)}`)),
    'a placeholder in the comment': running(playbook('cluster.yml'), image('v0.29.1 # replace <TAG>')),
    'a tag that is filled in later': running(playbook('cluster.yml'), image('${TAG}')),
  },
  invalid: Object.fromEntries(
    ['""', 'spray-job v1', '"spray-job:"', 'https://ghcr.io/spray-job:v1', 'ghcr.io/Kubean/spray-job'].map((text) => [
      text,
      { files: running(playbook('cluster.yml'), { image: text }), at: [`${OPERATION}:7`] },
    ]),
  ),
});

testRule('kubean/unknown-playbook', {
  valid: {
    'a playbook from a ConfigMap': running(playbook('group_vars.yml', ...FROM_CONFIG_MAP)),
    'a new playbook with an image of unknown age': running(playbook('rh8-compat.yml'), image('latest')),
  },
  invalid: {
    'another ending': {
      files: running(playbook('cluster.yaml')),
      at: [`${OPERATION}:9`],
      severity: 'error',
      fixed: operationWith(playbook('cluster.yml')),
    },
    'a hook that the image ships but the operator refuses': {
      files: running([...playbook('cluster.yml'), ...hook('check-kernel-compatibility.yml')]),
      at: [`${OPERATION}:12`],
      severity: 'error',
    },
    'a name that ends with a line break': { files: running(playbook('|', '  cluster.yml')), at: [`${OPERATION}:9`] },
    'one that is newer than the image': {
      files: running(playbook('facts.yml'), image('v0.22.1-1-g2fedc0c')),
      at: [`${OPERATION}:9`],
      severity: 'warning',
    },
    'an unheard-of one with a future image': {
      files: running(playbook('defragment.yml'), image('v0.99.0')),
      at: [`${OPERATION}:9`],
      severity: 'warning',
    },
  },
});

testRule('kubean/action-source', {
  valid: { 'builtin, spelt out': running(playbook('cluster.yml', 'actionSource: builtin')) },
  invalid: {
    'a capital and no reference': {
      files: running(playbook('cluster.yml', 'actionSource: Builtin')),
      at: [`${OPERATION}:10`],
      severity: 'error',
    },
    'a third value': {
      files: running(playbook('a.yml', 'actionSource: ConfigMap', FROM_CONFIG_MAP[1])),
      at: [`${OPERATION}:10`],
      severity: 'warning',
      also: ['kubean/missing-key'],
    },
    'a reference that is ignored': {
      files: running(playbook('ping.yml', FROM_CONFIG_MAP[1])),
      at: [`${OPERATION}:10`],
      severity: 'warning',
    },
    'a reference that is needed and ignored': {
      files: running(playbook('a.yml', FROM_CONFIG_MAP[1])),
      at: [`${OPERATION}:10`],
      severity: 'error',
    },
  },
});

testRule('kubean/malformed-extra-args', {
  valid: {
    'folded lines': running(
      playbook('cluster.yml', 'extraArgs: >-', '  --limit=etcd,kube_control_plane', '  -e ignore_assert_errors=true'),
    ),
    'continued lines': running(playbook('cluster.yml', 'extraArgs: |', '  -e a=1 \\', '  -e "b=2 c=3"')),
    'a mapping over two lines': running(
      playbook('enable-repo.yml', 'extraArgs: |', `  -e "{repo_list: ['a',`, `  'b/\\$basearch']}"`),
    ),
    'a further command': running(playbook('ping.yml', 'extraArgs: -e a=1 || b=2 true')),
  },
  invalid: {
    'two lines': {
      files: running(playbook('scale.yml', 'extraArgs: |', '  --limit=node2', '  -e a=1')),
      at: [`${OPERATION}:12`],
    },
    'an open quote': { files: running(playbook('scale.yml', 'extraArgs: -e "a=1')), at: [`${OPERATION}:10`] },
  },
});

testRule('kubean/removal-without-node', {
  valid: {
    'node in the variables': healthy(operationWith(playbook('remove-node.yml')), variablesWith('node: node2')),
    ...Object.fromEntries(
      [
        '--extra-vars=node=node2',
        '-enode=node2',
        `-e '{"node":"node2"}'`,
        '-e "a=1 node=node2"',
        '-e @/conf/a.yml',
        '${ARGS}',
      ].map((text) => [text, running(playbook('remove-node.yml', `extraArgs: ${text}`))]),
    ),
  },
  invalid: {
    '--limit in its place': {
      files: running(playbook('remove-node.yml', 'extraArgs: --limit node2')),
      at: [`${OPERATION}:9`],
      severity: 'error',
    },
    'a release that does not insist': {
      files: running(playbook('remove-node.yml'), image('v0.15.3')),
      at: [`${OPERATION}:9`],
      severity: 'warning',
    },
  },
});

testRule('kubean/unknown-host', {
  valid: {
    'groups, patterns and exclusions': running(
      playbook('cluster.yml', `extraArgs: -l 'etcd,worker*,!gone,kube_node[0]'`),
    ),
    'a newer hosts ConfigMap beside the operation': also(['kubean/limit-without-facts'], {
      ...inFolder('install', healthy()),
      ...inFolder('scale', {
        [HOSTS]: healthy()[HOSTS].replaceAll('node2', 'node3'),
        ...operationWith(playbook('scale.yml', 'extraArgs: --limit=node3')),
      }),
    }),
  },
  invalid: {
    'one of two nodes': {
      files: running(playbook('remove-node.yml', 'extraArgs: -e node=node2,node7')),
      at: [`${OPERATION}:10`],
      message: /^"node7"[^?]*$/,
    },
  },
});

const limited = (limit, ...more) => playbook('scale.yml', `extraArgs: --limit=${limit}`, ...more);
const before = (action) => ['preHook:', `  - { actionType: playbook, action: ${action} }`];
testRule('kubean/limit-without-facts', {
  valid: {
    'a hook that gathers facts on its way': running(limited('node2', ...before('disable-firewalld.yml'))),
    'a limit that takes every node': running(limited('k8s_cluster')),
    'assertions that are skipped': running(limited('node2 -e ignore_assert_errors=true')),
    'an image from before the assertion': running(limited('node2'), image('v0.21.0')),
    'a playbook without the assertion': running(playbook('ping.yml', 'extraArgs: --limit=node2')),
  },
  invalid: {
    'a ping alone': {
      files: running(limited('kube_node', ...before('ping.yml'))),
      at: [`${OPERATION}:10`],
      message: /node1/,
    },
  },
});

const NO_ADDRESS = [hostsWith('ip: 10.0.0.11'), operationWith([...playbook('cluster.yml'), ...hook('kubeconfig.yml')])];
testRule('kubean/kubeconfig-address', {
  valid: {
    'a virtual address': healthy(...NO_ADDRESS, variablesWith('kube_vip_address: 10.0.0.100')),
    undoing: healthy(NO_ADDRESS[0], operationWith(playbook('kubeconfig.yml', 'extraArgs: -e undo=true'))),
  },
  invalid: { 'a hook': { files: healthy(...NO_ADDRESS), at: [`${HOSTS}:10`] } },
});

testRule('kubean/shared-address', {
  valid: { 'an expression': healthy(variablesWith('ip: "{{ ansible_host }}"')) },
  invalid: {
    ansible_host: {
      files: healthy(variablesWith('ansible_host: 10.0.0.11')),
      at: [`${VARIABLES}:8`],
      severity: 'warning',
    },
  },
});

testRule('kubean/variables-shape', {
  valid: { 'only comments': healthy(variablesWith('# nothing yet')) },
  invalid: {
    'name=value lines': { files: healthy(variablesWith('container_manager=containerd')), at: [`${VARIABLES}:8`] },
  },
});

const ENCRYPTED = hostsWith('ansible_host: 10.0.0.11, ansible_password: VAULT;abc');
testRule('kubean/undecrypted-password', {
  valid: { 'on a host': healthy(ENCRYPTED) },
  invalid: {
    'an old image': {
      files: healthy(ENCRYPTED, operationWith(playbook('cluster.yml'), image('v0.26.2'))),
      at: [`${HOSTS}:10`],
    },
    'a host with a dot': { files: edited(HOSTS, /node1/g, 'node1.lan', healthy(ENCRYPTED)), at: [`${HOSTS}:10`] },
  },
});

const KEY = ['  -----BEGIN OPENSSH PRIVATE KEY-----', '  abc', '  -----END OPENSSH PRIVATE KEY-----'];
testRule('kubean/unusable-ssh-key', {
  valid: { 'a whole key': withSecret('ssh-privatekey: |', ...KEY) },
  invalid: {
    'a stripped line break': { files: withSecret('ssh-privatekey: |-', ...KEY), at: ['SSHAuthSec.yml:7'] },
    'a public key in base64': {
      files: edited('SSHAuthSec.yml', 'stringData', 'data', withSecret(`ssh-privatekey: ${btoa('ssh-rsa AAAA')}`)),
      at: ['SSHAuthSec.yml:7'],
    },
  },
});

testRule('kubean/name-too-long', {
  valid: { '52 characters': running(playbook('cluster.yml'), { name: 'a'.repeat(52) }) },
  invalid: {
    '53 characters': { files: running(playbook('cluster.yml'), { name: 'a'.repeat(53) }), at: [`${OPERATION}:4`] },
  },
});

const SECOND = operationText(playbook('ping.yml'), { name: 'edge-ping' });
testRule('kubean/concurrent-operations', {
  valid: {
    'two clusters': also(
      ['kubean/missing-object'],
      edited(OPERATION, /$/, `---\n${SECOND.replace('cluster: edge', 'cluster: core')}`),
    ),
  },
  invalid: { 'one cluster': { files: edited(OPERATION, /$/, `---\n${SECOND}`), at: [`${OPERATION}:14`] } },
});

testRule('kubean/operation-not-rerun', {
  valid: {
    'a new comment and label': {
      before: healthy(),
      files: edited(OPERATION, 'metadata:', '# note\nmetadata:\n  labels: { a: b }'),
    },
  },
  invalid: {
    'a new image': {
      before: healthy(),
      files: running(playbook('cluster.yml'), image('v0.30.0')),
      at: [`${OPERATION}:7`],
      message: /image/,
    },
  },
});

describe('a kubean cluster', () => {
  const placesIn = async (files, options?) => places(await checkFiles(files, options));

  test('is one cluster, in separate files or in one', async () => {
    for (const files of [healthy(), { 'all.yml': Object.values(healthy()).join('---\n') }]) {
      const report = await checkFiles(files);
      expect(places(report)).toEqual([]);
      expect(report.clusters).toMatchObject([{ name: 'edge', installer: 'kubean', version: '0.29.1' }]);
    }
  });

  test('with a missing colon has one error, which its fix fixes', async () => {
    const files = healthy({
      [HOSTS]: healthy()[HOSTS].replace(
        'etcd: { hosts: { node1: {} } }',
        'etcd:\n          hosts:\n            node2:\n            node1',
      ),
    });
    const report = await checkFiles(files);
    expect(places(report)).toEqual([`error syntax/yaml ${HOSTS}:17`]);
    expect(applyEdits(files, report.findings)[HOSTS]).toContain('            node1:\n');
  });

  test('that was saved with its heredoc is still read', async () => {
    const body = healthy()[HOSTS].replace('children:', 'children');
    expect(await placesIn(healthy({ [HOSTS]: `cat > ${HOSTS} <<EOF\n${body}EOF\n` }))).toEqual([
      `error syntax/heredoc ${HOSTS}:1`,
      `error syntax/yaml ${HOSTS}:13`,
    ]);
  });

  test('with a broken ConfigMap has nothing that follows from it', async () => {
    expect(await placesIn(edited(HOSTS, '  name: edge-hosts', '  name: edge-hosts\n namespace'))).toEqual([
      expect.stringMatching(/^error syntax/),
    ]);
  });

  test('has its variables checked even if its hosts cannot be read', async () => {
    const files = edited(HOSTS, 'children:', 'children', healthy(variablesWith('kube_pods_subnet: 10.244.0.0')));
    expect(await placesIn(files)).toEqual([
      expect.stringMatching(/^error syntax/),
      expect.stringContaining(`${VARIABLES}:8`),
    ]);
  });

  test('is checked from its hosts ConfigMap alone', async () => {
    const files = { [HOSTS]: healthy()[HOSTS].replace('10.0.0.12', '10.0.0.11') };
    expect(await placesIn(files)).toEqual([expect.stringContaining(`${HOSTS}:11`)]);
  });

  test("is not made of another tool's hosts.yml", async () => {
    const files = {
      'a.yml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\ndata:\n  hosts.yml: "- targets: [a]"\n',
    };
    expect(await checkFiles(files)).toMatchObject({ findings: [], clusters: [] });
  });

  test('is judged by its newest image, with the variables of that operation, or by the stated release', async () => {
    const files = healthy(variablesWith('kube_version: 1.32.9'), {
      'old.yml': operationText(playbook('cluster.yml'), { name: 'old', ...image('v0.15.3') }),
    });
    expect(await placesIn(files)).toEqual([]);
    expect(await placesIn(files, { installer: ['kubean@v0.15.3'] })).toContainEqual(
      expect.stringMatching(`^error .* ${VARIABLES}:8`),
    );
    const overridden = {
      ...files,
      ...operationWith(playbook('upgrade-cluster.yml', 'extraArgs: -e kube_version=v1.32.9')),
    };
    expect(await placesIn(overridden)).toEqual([expect.stringMatching(`^error .* ${OPERATION}:10`)]);
  });

  test.each([
    ['an address', healthy(hostsWith('ansible_host: <IP1>')), `warning cluster/placeholder ${HOSTS}:10`],
    [
      'a variable',
      healthy(variablesWith('kube_image_repo: <REGISTRY_HOST>')),
      `warning cluster/placeholder ${VARIABLES}:8`,
    ],
    [
      'extraArgs',
      running(playbook('scale.yml', 'extraArgs: --limit=<NODE>')),
      `warning cluster/placeholder ${OPERATION}:10`,
    ],
    ['an image', running(playbook('cluster.yml'), image('<TAG>')), `warning cluster/placeholder ${OPERATION}:7`],
  ])('has one finding for a placeholder in %s', async (_, files, place) => {
    expect(await placesIn(files)).toEqual([place]);
  });

  test.each([
    ['hosts', healthy(hostsWith('ansible_host: 10.0.0.11, ansible_password: hunter2hunter2')), `${HOSTS}:10`],
    ['variables', healthy(variablesWith('ansible_become_password: hunter2hunter2')), `${VARIABLES}:8`],
  ])('warns of a password in its %s without repeating it', async (_, files, place) => {
    const report = await checkFiles(files);
    expect(places(report)).toEqual([`warning ansible/literal-secret ${place}`]);
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });

  test.each([
    [
      'the documented way to add a control plane host',
      running(playbook('cluster.yml', 'extraArgs: --limit=etcd,kube_control_plane -e ignore_assert_errors=true')),
    ],
    [
      'values that a script fills in',
      healthy(hostsWith('ansible_host: "${IP}"'), variablesWith('kube_version: ${VERSION}')),
    ],
  ])('is quiet about %s', async (_, files) => {
    expect(await placesIn(files)).toEqual([]);
  });
});
