import type { ExampleFiles } from '../../core/rule.js';

/** Lines by key; undefined leaves a key out. */
type Changes = Readonly<Record<string, string | undefined>>;

function linesOf(values: Changes, separator: string): string {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value = '']) => `${name}${value.startsWith('\n') ? separator.trimEnd() : separator}${value}\n`)
    .join('');
}

export function variablesWith(changes: Changes = {}): ExampleFiles {
  const valid = {
    kubernetes_version: '"1.32.7"',
    kubernetes_vip_ip: '10.20.0.10',
    kubernetes_vip_fqdn: 'api.viya.example.com',
    kubernetes_loadbalancer: 'kube_vip',
    kubernetes_loadbalancer_addresses: '\n  - "range-global: 10.20.0.200-10.20.0.220"',
    nfs_ip: '10.20.0.6',
  };
  return { 'ansible-vars.yaml': linesOf({ ...valid, ...changes }, ': ') };
}

export function inventoryWith(changes: Changes = {}): ExampleFiles {
  const valid = {
    k8s_control_plane: '10.20.0.11',
    k8s_node: '10.20.0.21',
    'k8s:children': 'k8s_control_plane\nk8s_node',
  };
  const sections = Object.entries<string | undefined>({ ...valid, ...changes }).flatMap(([name, body]) =>
    body === undefined ? [] : [`[${name}]\n${body}\n`],
  );
  return { inventory: sections.join('\n') };
}

export function nodePools(changes: Changes = {}): string {
  const valid = { control_plane: '{ count = 3 }', system: '{ count = 1 }', compute: '{ count = 2 }' };
  return `{\n${linesOf({ ...valid, ...changes }, ' = ').replace(/^(?=.)/gm, '  ')}}`;
}

export function tfvarsWith(changes: Changes = {}): ExampleFiles {
  const valid = {
    prefix: '"viya"',
    cluster_version: '"1.32.7"',
    cluster_vip_ip: '"10.20.0.10"',
    cluster_vip_fqdn: '"api.viya.example.com"',
    cluster_lb_addresses: '["range-global: 10.20.0.200-10.20.0.220"]',
    create_nfs: 'true',
    nfs_ip: '"10.20.0.6"',
    gateway: '"10.20.0.1"',
    dns_servers: '["10.20.0.2"]',
    node_pools: nodePools(),
  };
  return { 'terraform.tfvars': linesOf({ ...valid, ...changes }, ' = ') };
}
