// The repositories that the benchmark checks.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const RACK_SIZE = 100;

export function write(root: string, path: string, lines: readonly string[]): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), `${lines.join('\n')}\n`);
}

export function writeAll(root: string, files: Readonly<Record<string, string>>): void {
  for (const [path, text] of Object.entries(files)) write(root, path, [text.trimEnd()]);
}

export type Format = 'ini' | 'yaml';

interface Host {
  readonly name: string;
  readonly variables: Readonly<Record<string, string | number>>;
}

type Group = readonly [name: string, members: readonly Host[]];

interface FleetOptions {
  readonly format?: Format;
  readonly name?: string;
  /** More variables for each host. */
  readonly extra?: Host['variables'];
}

const FORMATS: Record<Format, (hosts: readonly Host[], groups: readonly Group[]) => string[]> = {
  ini: (hosts, groups) => [
    '[all]',
    ...hosts.map(({ name, variables }) => [name, ...Object.entries(variables).map((pair) => pair.join('='))].join(' ')),
    ...groups.flatMap(([group, members]) => [`\n[${group}]`, ...members.map(({ name }) => name)]),
    '\n[k8s_cluster:children]',
    'kube_control_plane',
    'kube_node',
  ],
  yaml: (hosts, groups) => [
    'all:\n  hosts:',
    ...hosts.flatMap(({ name, variables }) => [
      `    ${name}:`,
      ...Object.entries(variables).map((pair) => `      ${pair.join(': ')}`),
    ]),
    '  children:',
    ...groups.flatMap(([group, members]) => [
      `    ${group}:\n      hosts:`,
      ...members.map(({ name }) => `        ${name}:`),
    ]),
    '    k8s_cluster:\n      children:\n        kube_control_plane:\n        kube_node:',
  ],
};

/** A healthy Kubespray cluster: three variables a host, and a group with its own variables for each rack. */
export function writeFleet(
  root: string,
  size: number,
  { format = 'yaml', name = 'prod', extra = {} }: FleetOptions = {},
): void {
  const folder = `inventory/${name}`;
  const hosts = Array.from({ length: size }, (_, index) => {
    const ip = `10.${16 + Math.floor(index / 62500)}.${Math.floor(index / 250) % 250}.${(index % 250) + 1}`;
    return { name: `node-${index + 1}`, variables: { ansible_host: ip, ip, access_ip: ip, ...extra } };
  });
  const racks = Array.from({ length: Math.ceil(size / RACK_SIZE) }, (_, rack): Group => [
    `rack_${rack}`,
    hosts.slice(rack * RACK_SIZE, (rack + 1) * RACK_SIZE),
  ]);
  const roles = Object.entries({
    kube_control_plane: hosts.slice(0, 3),
    etcd: hosts.slice(0, 3),
    kube_node: hosts.slice(3),
  });
  write(root, `${folder}/hosts.${format}`, FORMATS[format](hosts, [...roles, ...racks]));
  for (const [rack] of racks)
    write(root, `${folder}/group_vars/${rack}.yml`, ['node_labels:', `  example.com/rack: ${rack}`]);
  write(root, `${folder}/group_vars/all/all.yml`, ['ansible_user: deploy', 'ansible_become: true']);
  write(root, `${folder}/group_vars/k8s_cluster/k8s-cluster.yml`, [
    'kube_version: 1.33.7',
    'kube_network_plugin: calico',
    'kube_service_addresses: 10.233.0.0/18',
    'kube_pods_subnet: 100.64.0.0/10',
  ]);
  write(root, 'requirements.yml', [
    'collections:',
    '  - name: https://github.com/kubernetes-sigs/kubespray',
    '    type: git',
    '    version: v2.30.0',
  ]);
}

export function writeClusters(root: string, count: number): void {
  for (let index = 0; index < count; index += 1) writeFleet(root, 20, { name: `site-${index}` });
  commitAll(root);
}

const UNRELATED: Record<string, (n: number) => string[]> = {
  ts: (n) => [`export const value${n} = ${n};`],
  md: (n) => [`# Page ${n}`],
  go: (n) => [`package part${n}`],
  json: (n) => [`{ "name": "part-${n}", "version": "1.0.0" }`],
  yaml: (n) => ['apiVersion: apps/v1', 'kind: Deployment', 'metadata:', `  name: part-${n}`, 'spec:', '  replicas: 1'],
};

/** Two in five are YAML or JSON, which have to be opened. */
export function writeUnrelated(root: string, count: number): void {
  const kinds = Object.entries(UNRELATED);
  for (const [first, [ending, content]] of kinds.entries())
    for (let index = first; index < count; index += kinds.length)
      write(root, `services/part-${Math.floor(index / 50)}/file-${index}.${ending}`, content(index));
}

export function commitAll(root: string): void {
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=benchmark', '-c', 'user.email=benchmark@example.com', ...args], {
      cwd: root,
      stdio: 'ignore',
    });
  git('init');
  // A large commit would start a clean-up in the background, during the timed runs.
  git('config', 'gc.auto', '0');
  git('add', '-A');
  git('commit', '-m', 'Benchmark');
}
