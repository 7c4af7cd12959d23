import type { Role, Setting } from '../../../cluster/cluster.js';
import { UNKNOWN, written, type Known } from '../../../core/fact.js';
import { childOf, folderOf, resolveInside } from '../../../core/paths.js';
import type { SourceFile } from '../../../core/source-file.js';
import type { Plain } from '../../../core/value.js';
import { listOf } from '../../../core/wording.js';
import validator from '../../../formats/schema/compiled/kubespray-openstack.js';
import { findPlaceholders, type Placeholder } from '../../../repo/placeholders.js';
import { defineQuery } from '../../../workspace/query.js';
import { hostCount } from '../counts.js';
import { Inputs, terraformDeployments, type Deployment } from '../deployment.js';
import { nodeNamed, type Machines } from '../fragment.js';
import { BASTIONS, COUNTS, countsOf, HOST_MAPS, hostsOf, type Hosts } from './hosts.js';

/** A cluster made by Kubespray's OpenStack module. */
export interface Stack {
  readonly inputs: Inputs;
  readonly hosts: Hosts;
}

/** Upstream's variables, which the schema lists with their defaults. */
function upstreamVariables(): ReadonlyMap<string, { readonly default?: Plain }> {
  return new Map(Object.entries((validator.schema as { properties: Record<string, { default?: Plain }> }).properties));
}

function stackOf(deployment: Deployment): Stack {
  const defaults = [...upstreamVariables()].flatMap(([name, variable]) =>
    variable.default === undefined ? [] : [[name, variable.default] as const],
  );
  const inputs = new Inputs(deployment, new Map(defaults));
  return { inputs, hosts: hostsOf(inputs) };
}

/** Whether the module makes a network and a subnet. An edited copy without the switch does if it takes a subnet's settings. */
export function makesSubnet({ inputs }: Stack): boolean | undefined {
  if (inputs.has('use_neutron')) return inputs.flag('use_neutron');
  const takesSubnet = inputs.has('subnet_cidr') || inputs.has('dns_nameservers');
  return takesSubnet && inputs.flag('use_existing_network') === false ? true : undefined;
}

export function hasBastion({ inputs }: Stack): boolean | undefined {
  const count = hostCount(inputs, BASTIONS);
  return count.known ? count.value > 0 : undefined;
}

/** The counts that are not written and yet make hosts. */
export function defaultedCounts({ inputs }: Stack): Known<number>[] {
  return [...COUNTS.keys()]
    .map((name) => hostCount(inputs, name))
    .filter((count) => count.known)
    .filter(({ isDefault, value }) => isDefault && value > 0);
}

/** The folder that `group_vars_path` names when Terraform runs in `folder`. */
export function groupVarsFrom({ inputs }: Stack, folder: string | undefined): string | undefined {
  const path = inputs.text('group_vars_path');
  return folder !== undefined && path.known ? resolveInside(folder, path.value) : undefined;
}

const FLAVOR_SUFFIXES = new Map([
  ['flavor_bastion', /^bastion/],
  ['flavor_etcd', /^etcd/],
  ['flavor_k8s_master', /^k8s-master/],
  ['flavor_k8s_node', /^k8s-node/],
  ['flavor_gfs_node', /^gfs/],
]);

/** Those in variables that the stack uses. */
export function placeholdersOf(stack: Stack): Placeholder[] {
  const { inputs, hosts } = stack;
  const isUsed = (name: string): boolean => {
    const suffix = FLAVOR_SUFFIXES.get(name);
    if (suffix) return hosts.all.some((host) => !host.entry && suffix.test(host.suffix));
    if (name.endsWith('_gfs')) return hosts.all.some((host) => host.suffix.startsWith('gfs'));
    return !/^(subnet_cidr|dns_nameservers|external_net)$/.test(name) || makesSubnet(stack) !== false;
  };
  const { layers } = inputs.deployment;
  return layers.flatMap(({ root }, index) =>
    findPlaceholders(root).filter(
      ({ name }) => isUsed(name) && !layers.slice(0, index).some((over) => over.root.entries.has(name)),
    ),
  );
}

export function stackMachines(stack: Stack): Machines {
  const { inputs, hosts } = stack;
  const name = inputs.text('cluster_name');
  const jump = hosts.all.find(({ floating }) => floating);
  const jumpHost = hosts.complete ? written(BASTIONS, jump?.suffix ?? null, inputs.placeOf(BASTIONS)) : UNKNOWN;
  const roleOf = (role: Role): Machines['roles'][Role] => {
    const first = hosts.all.find(({ roles, at }) => roles.includes(role) && at !== inputs.top);
    const maps = HOST_MAPS.filter((map) => (map.role === 'worker') === (role === 'worker')).map((map) => map.name);
    return {
      at: first?.at ?? inputs.placeOf(...countsOf(role), ...maps),
      complete: hosts.complete && !(role === 'etcd' && hosts.etcdByGroups),
    };
  };
  const unset = defaultedCounts(stack).filter((count) => countsOf('etcd').includes(count.name));
  const upstream = upstreamVariables();
  const mayBeFork = !inputs.module && [...inputs.deployment.main.root.entries.keys()].some((key) => !upstream.has(key));
  const subnet = makesSubnet(stack) === false ? UNKNOWN : inputs.text('subnet_cidr');
  return {
    name,
    nodes: hosts.all
      .filter(({ roles }) => roles.length > 0)
      .map(({ suffix, at, roles, floating }) => ({
        ...nodeNamed(name, suffix, at, roles),
        ...(!floating && { jumpHost }),
      })),
    roles: { 'control-plane': roleOf('control-plane'), etcd: roleOf('etcd'), worker: roleOf('worker') },
    nodeRanges: [subnet],
    settings: new Map<string, Setting>([
      [
        'cluster_name',
        { value: name, fixedBecause: 'It starts every host name, so each node would register as a new one.' },
      ],
      [
        'subnet_cidr',
        {
          value: subnet,
          fixedBecause: 'Terraform would replace the subnet, and with it the address of every machine.',
        },
      ],
      ...['image', 'flavor_k8s_master', 'flavor_k8s_node', 'network_name'].map(
        (key) => [key, { value: inputs.text(key) }] as const,
      ),
    ]),
    doubtful: unset.length > 0 && (mayBeFork || inputs.deployment.hasSiblings),
    etcdNote:
      unset.length > 0
        ? `A count that is not written is not zero: by default, ${listOf(unset.map((count) => `${count.name} is ${count.value}`))}.`
        : 'The members are the etcd hosts and all masters but the no_etcd ones.',
    groupVars: groupVarsFrom(stack, inputs.module?.folder),
  };
}

/** The script that turns Terraform's state into an inventory, if the repository holds it. It is read, never run. */
export function inventoryScriptOf({ inputs: { db, deployment, module } }: Stack): SourceFile | undefined {
  const beside = childOf(folderOf(deployment.main.file.path), 'hosts');
  return [beside, ...(module ? [childOf(folderOf(module.folder), 'terraform.py')] : [])]
    .map((path) => db.read(path))
    .find((file) => file?.text.startsWith('#!') && file.text.includes('tfstate'));
}

export const stacks = defineQuery('OpenStack clusters', (db) =>
  db
    .get(terraformDeployments)
    .filter(({ main }) => main.provider === 'openstack')
    .map(stackOf),
);
