import type { ExampleFiles } from '../../core/rule.js';
import { configMapWith } from '../../kubernetes/index.js';

const NAMESPACE = 'kubean-system';

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function resource(kind: string, name: string, spec: readonly string[]): string {
  const lines = ['apiVersion: kubean.io/v1alpha1', `kind: ${kind}`, 'metadata:', `  name: ${name}`, 'spec:'];
  return `${[...lines, ...indented(spec)].join('\n')}\n`;
}

export function reference(field: string, name: string, namespace = NAMESPACE): string {
  return `${field}: { namespace: ${namespace}, name: ${name} }`;
}

export const HOSTS_REFERENCE = reference('hostsConfRef', 'edge-hosts');
export const VARIABLES_REFERENCE = reference('varsConfRef', 'edge-vars');

export function clusterWith(...spec: readonly string[]): ExampleFiles {
  return { 'Cluster.yml': resource('Cluster', 'edge', spec) };
}

export function hostsWith(first: string, key = 'hosts.yml'): ExampleFiles {
  const inventory = [
    'all:',
    '  hosts:',
    `    node1: { ${first} }`,
    '    node2: { ansible_host: 10.0.0.12 }',
    '  children:',
    '    kube_control_plane: { hosts: { node1: {} } }',
    '    etcd: { hosts: { node1: {} } }',
    '    kube_node: { hosts: { node2: {} } }',
    '    k8s_cluster: { children: { kube_control_plane: {}, kube_node: {} } }',
  ];
  return { 'HostsConfCM.yml': configMapWith('edge-hosts', [`${key}: |`, ...indented(inventory)], NAMESPACE) };
}

export function variablesWith(...lines: readonly string[]): ExampleFiles {
  return { 'VarsConfCM.yml': configMapWith('edge-vars', ['group_vars.yml: |', ...indented(lines)], NAMESPACE) };
}

export interface OperationOptions {
  readonly name?: string;
  readonly image?: string;
}

export function operationText(
  spec: readonly string[],
  { name = 'edge-install', image }: OperationOptions = {},
): string {
  const head = ['cluster: edge', `image: ${image ?? 'ghcr.io/kubean-io/spray-job:v0.29.1'}`];
  return resource('ClusterOperation', name, [...head, ...spec]);
}

export function playbook(action: string, ...more: readonly string[]): string[] {
  return ['actionType: playbook', `action: ${action}`, ...more];
}

export function operationWith(spec: readonly string[], options?: OperationOptions): ExampleFiles {
  return { 'ClusterOperation.yml': operationText(spec, options) };
}

export function secretWith(...data: readonly string[]): ExampleFiles {
  const head = `apiVersion: v1\nkind: Secret\nmetadata:\n  name: edge-ssh\n  namespace: ${NAMESPACE}\nstringData:\n`;
  return { 'SSHAuthSec.yml': `${head}${indented(data).join('\n')}\n` };
}

/** A valid cluster of two nodes, without an operation. */
export function soundCluster(): ExampleFiles {
  return {
    ...clusterWith(HOSTS_REFERENCE, VARIABLES_REFERENCE),
    ...hostsWith('ansible_host: 10.0.0.11'),
    ...variablesWith('container_manager: containerd'),
  };
}
