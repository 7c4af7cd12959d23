import { parseAddress } from '../../core/addresses.js';
import { hostsWith, membersOfGroups, switchOfVariable, textOfVariable, type Playbooks } from '../k3s/index.js';

const FOR_SERVERS = {
  rke2_cni: 'cni',
  rke2_additional_sans: 'tls-san',
  rke2_disable: 'disable',
  rke2_server_node_taints: 'node-taint',
  rke2_cluster_cidr: 'cluster-cidr',
  rke2_service_cidr: 'service-cidr',
  rke2_cluster_domain: 'cluster-domain',
  rke2_disable_cloud_controller: 'disable-cloud-controller',
  rke2_kube_apiserver_args: 'kube-apiserver-arg',
  rke2_kube_controller_manager_arg: 'kube-controller-manager-arg',
  rke2_kube_scheduler_arg: 'kube-scheduler-arg',
};
const FOR_ALL = {
  rke2_token: 'token',
  rke2_node_name: 'node-name',
  rke2_etcd_snapshot_schedule: 'etcd-snapshot-schedule-cron',
  k8s_node_label: 'node-label',
  rke2_kubelet_arg: 'kubelet-arg',
  rke2_kube_proxy_arg: 'kube-proxy-arg',
};

const ROLE = /lablabs\.rke2|lablabs\/ansible-role-rke2/;

/** lablabs.rke2. */
const lablabs: Playbooks = {
  members(inventory, runs) {
    const [played] = runs.filter(({ role }) => ROLE.test(role.value)).flatMap(({ hosts }) => hosts);
    const [host = played] = hostsWith(
      inventory,
      inventory.hosts.values(),
      'rke2_type',
      'rke2_ha_mode',
      'rke2_api_ip',
      'rke2_version',
      'rke2_token',
      'rke2_servers_group_name',
    );
    const groupOf = (kind: string, fallback: string): string => {
      const group = textOfVariable(inventory, host, `rke2_${kind}_group_name`);
      return group?.known ? group.value : fallback;
    };
    const members = membersOfGroups(inventory, groupOf('servers', 'masters'), groupOf('agents', 'workers'));
    const isGroupKnown = textOfVariable(inventory, host, 'rke2_servers_group_name')?.known !== false;
    const lacksServers = played && isGroupKnown && !inventory.hasHiddenVariables(played);
    return host && (members.servers.length > 0 || lacksServers) ? members : undefined;
  },
  sources: [
    ...Object.entries(FOR_SERVERS).map(([variable, option]) => ({
      variable,
      form: { option },
      role: 'server' as const,
    })),
    ...Object.entries(FOR_ALL).map(([variable, option]) => ({ variable, form: { option } })),
    { variable: 'rke2_cis_profile', form: { option: 'profile' }, only: /cis|\{\{/i },
    { variable: 'rke2_agent_node_taints', form: { option: 'node-taint' }, role: 'agent' },
    { variable: 'rke2_server_options', form: 'lines', role: 'server' },
    { variable: 'rke2_agent_options', form: 'lines', role: 'agent' },
  ],
  versionVariable: 'rke2_version',
  renames: {
    coverage: { tool: 'lablabs.rke2', oldest: '1.0', newest: '1.53' },
    requirement: ROLE,
    variables: [
      ['rke2_group_name_cluster', '1.3', 'rke2_cluster_group_name'],
      ['rke2_group_name_master', '1.3', 'rke2_servers_group_name'],
      ['rke2_custom_registry', '1.7', 'rke2_custom_registry_mirrors'],
      ['rke_type', '1.9.4', 'rke2_type'],
      ['node_taints rke2_server_taint', '1.19', 'rke2_server_node_taints or rke2_agent_node_taints'],
      ['rke2_ingress_nginx_default_certificate', '1.34', 'rke2_ingress_nginx_values'],
    ],
  },
  runsEtcd: () => true,
  extend(fragment, inventory, { servers: [server] }) {
    const endpoint = textOfVariable(inventory, server, 'rke2_api_ip');
    const isOn = (name: string): boolean => switchOfVariable(inventory, server, name) === true;
    const hasKeepalived =
      isOn('rke2_ha_mode_keepalived') || !textOfVariable(inventory, server, 'rke2_ha_mode_keepalived');
    const floats = isOn('rke2_ha_mode') && (hasKeepalived || isOn('rke2_ha_mode_kubevip'));
    const virtualAddresses = floats && endpoint?.known && parseAddress(endpoint.value) ? [endpoint] : [];
    const symptom =
      'The role looks for its servers in that group, and fails without it. Set rke2_servers_group_name to the name of yours.';
    return {
      ...fragment,
      network: { ...fragment.network, apiEndpoint: endpoint, virtualAddresses },
      consequences: { ...fragment.consequences, 'no-control-plane': { severity: 'warning', symptom } },
    };
  },
};

/** rancherfederal/rke2-ansible. `rke2_config` is its name before version 2. */
const rancherFederal: Playbooks = {
  members: (inventory) =>
    inventory.hostsOf('rke2_servers').length > 0
      ? membersOfGroups(inventory, 'rke2_servers', 'rke2_agents')
      : undefined,
  sources: ['rke2_config', 'cluster_rke2_config', 'group_rke2_config', 'host_rke2_config'].map((variable) => ({
    variable,
    form: 'yaml',
  })),
  versionVariable: 'rke2_install_version',
  runsEtcd: () => true,
};

export const RKE2_PLAYBOOKS: readonly Playbooks[] = [lablabs, rancherFederal];
