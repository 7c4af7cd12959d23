import type { ExampleFiles, RuleExample } from '../../../core/rule.js';

const OPENSTACK: Readonly<Record<string, string>> = {
  cluster_name: '"shop"',
  image: '"ubuntu-24.04"',
  external_net: '"3f2c9a4e-0b1d-4c57-8e6f-5a7d9c1b2e30"',
  dns_nameservers: '["10.1.0.53"]',
  number_of_bastions: '1',
  number_of_etcd: '0',
  number_of_k8s_masters: '0',
  number_of_k8s_masters_no_etcd: '0',
  number_of_k8s_masters_no_floating_ip: '3',
  number_of_k8s_masters_no_floating_ip_no_etcd: '0',
  number_of_k8s_nodes: '0',
  number_of_k8s_nodes_no_floating_ip: '2',
};

/** A valid OpenStack cluster with some variables changed, which come first, or left out by null. */
export function openstackFile(changes: Readonly<Record<string, string | null>> = {}): ExampleFiles {
  const lines = Object.entries({ ...changes, ...OPENSTACK, ...changes }).flatMap(([name, value]) =>
    value === null ? [] : [`${name} = ${value}\n`],
  );
  return { 'inventory/shop/cluster.tfvars': lines.join('') };
}

export function hetznerFile(settings: string, workerType = 'worker'): ExampleFiles {
  const machine = (type: string): string => `{ node_type = "${type}", size = "cpx21", image = "ubuntu-24.04" }`;
  return {
    'cluster.tfvars': `${settings}\nmachines = {\n  master-0 = ${machine('master')}\n  worker-0 = ${machine(workerType)}\n}\ninventory_file = "inventory.ini"\n`,
  };
}

/** Two versions of a variables file beside a module that declares `name` with this type. */
export function besideModule(name: string, type: string, wrong: string, right: string): RuleExample {
  const module = { 'variables.tf': `variable "${name}" {\n  type = ${type}\n}\n` };
  return {
    wrong: { ...module, 'terraform.tfvars': `${wrong}\n` },
    right: { ...module, 'terraform.tfvars': `${right}\n` },
  };
}
