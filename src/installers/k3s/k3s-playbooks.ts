import { addMetallbPools } from '../../addons/metallb/index.js';
import type { Host, Inventory } from '../../ansible/index.js';
import type { HostedRun } from '../../ansible/playbooks/as-played.js';
import { resolveVariable } from '../../ansible/templating/index.js';
import type { Consequences } from '../../cluster/consequences.js';
import { parseAddress } from '../../core/addresses.js';
import { fromPlain } from '../../core/value.js';
import type { NodeConfig } from './node.js';
import { defineNotes } from '../../workspace/query.js';
import {
  hostsWith,
  membersOfGroups,
  switchOfVariable,
  textOfVariable,
  type Members,
  type Playbooks,
} from './playbooks.js';

export const CLUSTER_GROUP = 'k3s_cluster';

/** An inventory for k3s-io/k3s-ansible. */
export interface K3sAnsibleInventory {
  readonly inventory: Inventory;
  readonly members: Members;
  /** The options of the first server. */
  readonly server: NodeConfig | undefined;
}

export const k3sAnsibleInventories = defineNotes<K3sAnsibleInventory>('k3s-ansible inventories');

const ARGUMENTS = [
  { variable: 'extra_server_args', form: 'arguments', role: 'server' },
  { variable: 'extra_agent_args', form: 'arguments', role: 'agent' },
] as const;

const FIRST_STARTS_CLUSTER: Consequences = {
  'first-node-changed': {
    severity: 'warning',
    symptom:
      'The first server is started without a server to join, so a new machine in that place starts a cluster of its own.',
  },
};

const COLLECTION = 'k3s.orchestration';

/** The hosts on which the owner's plays run one of the collection's roles. */
function hostsRunning(runs: readonly HostedRun[], name: string): Host[] {
  const isIt = ({ role, collections }: HostedRun): boolean =>
    role.value === `${COLLECTION}.${name}` || (role.value === name && collections.includes(COLLECTION));
  return [...new Set(runs.filter(isIt).flatMap(({ hosts }) => hosts))];
}

/** k3s-io/k3s-ansible. */
export const K3S_ANSIBLE: Playbooks = {
  members(inventory, runs) {
    const running = hostsRunning(runs, 'k3s_server');
    const [host] = running.length > 0 ? running : inventory.hostsOf(CLUSTER_GROUP);
    const [servers = '', agents = ''] = ['server', 'agent'].map((role) => {
      const group = textOfVariable(inventory, host, `${role}_group`);
      return group?.known ? group.value : role;
    });
    if (running.length > 0 && !(inventory.groups.has(servers) && inventory.groups.has(agents))) {
      const named = inventory.groups.has(servers) ? inventory.hostsOf(servers) : running;
      return { name: servers, servers: named, agents: hostsRunning(runs, 'k3s_agent') };
    }
    if (
      !host ||
      !(inventory.groups.has(servers) || (inventory.groups.has(agents) && inventory.variable(host, 'api_endpoint')))
    )
      return undefined;
    return membersOfGroups(inventory, servers, agents);
  },
  sources: [
    { variable: 'token', form: { option: 'token' } },
    { variable: 'server_config_yaml', form: 'yaml', role: 'server' },
    { variable: 'agent_config_yaml', form: 'yaml', role: 'agent' },
    ...ARGUMENTS,
  ],
  versionVariable: 'k3s_version',
  renames: {
    coverage: { tool: 'k3s-ansible', oldest: '1.0', newest: '1.2' },
    requirement: /k3s\.orchestration|k3s-io\/k3s-ansible/,
    variables: [
      ['config_yaml', '1.0', 'server_config_yaml or agent_config_yaml'],
      ['extra_server_init_args', '1.0', 'extra_server_args'],
    ],
  },
  registriesVariable: 'registries_config_yaml',
  runsEtcd: (inventory, server, count) =>
    count > 1 && switchOfVariable(inventory, server, 'use_external_database') === false,
  extend(fragment, inventory, members) {
    const symptom = 'No play would install a server, and the agents would fail with "list object has no element 0".';
    return {
      ...fragment,
      network: { ...fragment.network, apiEndpoint: textOfVariable(inventory, members.servers[0], 'api_endpoint') },
      consequences: {
        ...fragment.consequences,
        'no-control-plane': { severity: 'error', symptom },
        ...(switchOfVariable(inventory, members.servers[0], 'use_external_database') === false && FIRST_STARTS_CLUSTER),
      },
    };
  },
};

/** xanmanning.k3s (PyratLabs/ansible-role-k3s). A server is given the options of an agent too. */
const xanmanning: Playbooks = {
  members(inventory) {
    const hosts = hostsWith(
      inventory,
      inventory.hosts.values(),
      'k3s_control_node',
      'k3s_release_version',
      'k3s_registration_address',
      'k3s_server',
      'k3s_agent',
    );
    const flags = hosts.map((host) => switchOfVariable(inventory, host, 'k3s_control_node'));
    // Without a marked server the role picks one, from a play that we do not see. Without k3s_build_cluster each host stands alone.
    if (
      !flags.includes(true) ||
      flags.includes(undefined) ||
      hostsWith(inventory, hosts, 'k3s_build_cluster').some(
        (host) => !switchOfVariable(inventory, host, 'k3s_build_cluster'),
      )
    )
      return undefined;
    const servers = hosts.filter((_, index) => flags[index]);
    // One inventory may hold several clusters, each with its own address.
    if (new Set(servers.map((host) => inventory.variable(host, 'k3s_registration_address')?.owner)).size > 1)
      return undefined;
    if (
      servers.length > 1 &&
      hostsWith(inventory, servers, 'k3s_etcd_datastore', 'k3s_registration_address').length === 0
    )
      return undefined;
    return { name: 'k3s_control_node', servers, agents: hosts.filter((_, index) => !flags[index]) };
  },
  sources: [
    { variable: 'k3s_control_token', form: { option: 'token' } },
    { variable: 'k3s_server', form: 'yaml', role: 'server' },
    { variable: 'k3s_agent', form: 'yaml' },
  ],
  versionVariable: 'k3s_release_version',
  renames: {
    coverage: { tool: 'xanmanning.k3s', oldest: '1.0', newest: '3.6' },
    requirement: /xanmanning\.k3s|PyratLabs\/ansible-role-k3s/i,
    variables: [
      ['k3s_cluster_state', '2.0', 'k3s_state'],
      [
        'k3s_no_coredns k3s_no_local_storage k3s_no_metrics_server k3s_no_servicelb k3s_no_traefik',
        '2.0',
        'disable in k3s_server',
      ],
      [
        'k3s_cluster_dns k3s_cluster_domain k3s_datastore_endpoint k3s_default_local_storage_path k3s_disable_cloud_controller k3s_disable_kube_proxy k3s_disable_network_policy k3s_disable_scheduler k3s_enable_selinux k3s_etcd_disable_snapshots k3s_etcd_snapshot_directory k3s_etcd_snapshot_retention k3s_etcd_snapshot_schedule_cron k3s_flannel_backend k3s_https_port k3s_no_flannel k3s_secrets_encryption k3s_use_docker',
        '2.0',
        'the option of K3s in k3s_server',
      ],
      [
        'k3s_become_for_all k3s_become_for_directory_creation k3s_become_for_install_dir k3s_become_for_kubectl k3s_become_for_package_install k3s_become_for_systemd k3s_become_for_uninstall k3s_become_for_usr_local_bin',
        '3.0',
        'k3s_become',
      ],
    ],
  },
  registriesVariable: 'k3s_registries',
  runsEtcd: (inventory, server) => switchOfVariable(inventory, server, 'k3s_etcd_datastore') === true,
  extend(fragment, inventory, { servers: [server] }) {
    const isChecked =
      switchOfVariable(inventory, server, 'k3s_use_unsupported_config') === false &&
      switchOfVariable(inventory, server, 'k3s_skip_validation') === false;
    const symptom =
      'The role stops with "Etcd should have a minimum of 3 defined members and the number of members should be odd".';
    return {
      ...fragment,
      network: { ...fragment.network, apiEndpoint: textOfVariable(inventory, server, 'k3s_registration_address') },
      consequences: { ...fragment.consequences, ...(isChecked && { 'even-etcd': { severity: 'warning', symptom } }) },
    };
  },
};

/** techno-tim/k3s-ansible, and the early k3s-ansible that it grew from. */
const masterAndNode: Playbooks = {
  members: (inventory) =>
    hostsWith(inventory, inventory.hostsOf('master').slice(0, 1), 'k3s_version').length > 0 &&
    inventory.groups.has(CLUSTER_GROUP)
      ? membersOfGroups(inventory, 'master', 'node')
      : undefined,
  sources: [{ variable: 'k3s_token', form: { option: 'token' } }, ...ARGUMENTS],
  versionVariable: 'k3s_version',
  extend(fragment, inventory, { servers: [server] }, db) {
    const endpoint = textOfVariable(inventory, server, 'apiserver_endpoint');
    const hasOtherBalancer =
      textOfVariable(inventory, server, 'kube_vip_lb_ip_range') ??
      switchOfVariable(inventory, server, 'cilium_bgp') !== false;
    const range = server && !hasOtherBalancer ? resolveVariable(inventory, server, 'metal_lb_ip_range') : undefined;
    const addresses = range?.kind === 'string' ? fromPlain([range.value], range) : range;
    return {
      ...fragment,
      network: {
        ...fragment.network,
        apiEndpoint: endpoint,
        virtualAddresses: endpoint?.known && parseAddress(endpoint.value) ? [endpoint] : [],
      },
      consequences: { ...fragment.consequences, ...FIRST_STARTS_CLUSTER },
      pools:
        addresses &&
        addMetallbPools(db, [
          { name: 'first-pool', at: addresses, setting: 'metal_lb_ip_range', addresses, partial: true },
        ]),
    };
  },
};

export const K3S_PLAYBOOKS: readonly Playbooks[] = [K3S_ANSIBLE, xanmanning, masterAndNode];
