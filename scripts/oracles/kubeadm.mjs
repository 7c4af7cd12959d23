// Compares our errors with `kubeadm config validate`, which must be on PATH. Usage: kubeadm.mjs [COMMAND_LINE_BUNDLE]
// Every file pins kubernetesVersion and names its address and socket, so that kubeadm fetches and probes nothing.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { CHANGES } from './kubeadm-changes.mjs';

const root = join(import.meta.dirname, '../..');
const cli = process.argv[2] ?? join(root, 'dist/cli/index.js');
const version = execFileSync('kubeadm', ['version', '-o', 'short'], { encoding: 'utf8' }).trim();
const folder = mkdtempSync(join(tmpdir(), 'kubeadm-oracle-'));

function soundDocuments(api) {
  const apiVersion = `kubeadm.k8s.io/${api}`;
  const nodeRegistration = () => ({ name: 'cp1', criSocket: `unix://${folder}/none.sock` });
  const token = {
    token: 'abc123.0123456789abcdef',
    apiServerEndpoint: 'api.corp.example:6443',
    caCertHashes: [`sha256:${'a'.repeat(64)}`],
  };
  return {
    init: {
      apiVersion,
      kind: 'InitConfiguration',
      localAPIEndpoint: { advertiseAddress: '10.0.0.11' },
      nodeRegistration: nodeRegistration(),
    },
    cluster: { apiVersion, kind: 'ClusterConfiguration', kubernetesVersion: version },
    join: {
      apiVersion,
      kind: 'JoinConfiguration',
      nodeRegistration: nodeRegistration(),
      discovery: { bootstrapToken: token },
    },
    kubelet: { apiVersion: 'kubelet.config.k8s.io/v1beta1', kind: 'KubeletConfiguration' },
    proxy: { apiVersion: 'kubeproxy.config.k8s.io/v1alpha1', kind: 'KubeProxyConfiguration' },
  };
}

/** A change is `document.path = YAML`, several joined by ` & `; an empty value removes the key. */
function fileWith(api, change) {
  const documents = soundDocuments(api);
  for (const assignment of change.split(' & ')) {
    const [path, value] = assignment.split(/ = ?(.*)/s);
    const keys = path.split('.');
    const parent = keys.slice(0, -1).reduce((map, key) => (map[key] ??= {}), documents);
    parent[keys.at(-1)] = value === '' ? undefined : parse(value);
  }
  const { join: joining, ...others } = documents;
  return (change.startsWith('join') ? [joining] : Object.values(others))
    .map((document) => stringify(document))
    .join('---\n');
}

/** Each key of our schema, set to null: kubeadm must know it wherever we draw no warning. */
function everyKey() {
  const { definitions } = JSON.parse(readFileSync(join(root, 'schemas/kubeadm.schema.json'), 'utf8'));
  const resolve = (schema) =>
    schema.allOf ? resolve(schema.allOf[0]) : schema.$ref ? definitions[schema.$ref.split('/').at(-1)] : schema;
  const pathsIn = (schema, path) =>
    Object.entries(resolve(schema).properties ?? {}).flatMap(([key, child]) =>
      resolve(child).properties ? pathsIn(child, `${path}.${key}`) : `${path}.${key}`,
    );
  const sound = soundDocuments('');
  const isSet = (path) => path.split('.').reduce((map, key) => map?.[key], sound) !== undefined;
  return Object.entries(sound)
    .flatMap(([name, { kind }]) => pathsIn(definitions[kind], name))
    .filter((path) => !isSet(path))
    .map((path) =>
      path.startsWith('join.controlPlane')
        ? `${path} = null & join.controlPlane.localAPIEndpoint.advertiseAddress = 10.0.0.12`
        : `${path} = null`,
    );
}

const cases = ['v1beta3', 'v1beta4'].flatMap((api) => [...CHANGES, ...everyKey()].map((change) => ({ api, change })));
for (const [index, each] of cases.entries()) {
  each.file = `case${index}/kubeadm.yaml`;
  mkdirSync(join(folder, `case${index}`));
  writeFileSync(join(folder, each.file), fileWith(each.api, each.change));
}
const run = spawnSync(process.execPath, [cli, 'check', '--format', 'json'], {
  cwd: folder,
  encoding: 'utf8',
  maxBuffer: 2 ** 28,
});
const { findings } = JSON.parse(run.stdout);

const tally = {
  'both accept': 0,
  'refused, and an error': 0,
  'refused, and a warning': 0,
  'fails later, and an error': 0,
  missed: 0,
  'false error': 0,
};
for (const { api, change, file } of cases) {
  const { status, stderr } = spawnSync('kubeadm', ['config', 'validate', '--config', join(folder, file)], {
    encoding: 'utf8',
  });
  const own = findings.filter((finding) => finding.file === file);
  const errors = own.filter(({ severity }) => severity === 'error');
  // kubeadm passes flags on unread, so it has no verdict on them.
  const accepted =
    errors.length === 0
      ? 'both accept'
      : errors.every(({ rule }) => rule.startsWith('component/'))
        ? 'fails later, and an error'
        : 'false error';
  const refused =
    errors.length > 0
      ? 'refused, and an error'
      : own.some(({ severity }) => severity === 'warning')
        ? 'refused, and a warning'
        : 'missed';
  const verdict = status === 0 ? accepted : refused;
  tally[verdict] += 1;
  if (verdict === 'missed' || verdict === 'false error')
    console.log(
      `${verdict}: ${api} ${change}\n  ${errors[0]?.message ?? /^error: .*/m.exec(stderr)?.[0].slice(0, 240)}`,
    );
}
rmSync(folder, { recursive: true });
console.log(`kubeadm ${version}, ${cases.length} files:`, tally);
process.exitCode = tally['false error'] > 0 ? 1 : 0;
