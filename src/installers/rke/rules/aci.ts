import { reporterIn } from '../../../core/release.js';
import { defineRule } from '../../../core/rule.js';
import { isUnsetAt, textAt } from '../../../core/settings.js';
import { entryAt, valueAt } from '../../../core/value.js';
import { listOf } from '../../../core/wording.js';
import { clusterWith } from '../example.js';
import { rkeConfigs } from '../files.js';

const PROVIDER = 'aci_network_provider';
const NEEDED =
  'system_id apic_hosts token apic_user_name apic_user_key apic_user_crt encap_type mcast_range_start mcast_range_end node_subnet aep vrf_name vrf_tenant l3out l3out_external_networks extern_dynamic extern_static node_svc_subnet kube_api_vlan service_vlan infra_vlan';
const CLOUD_ONLY =
  'ep_registry opflex_mode use_host_netns_volume use_opflex_server_volume subnet_domain_name kafka_client_crt kafka_client_key capic overlay_vrf_name gbp_pod_subnet run_gbp_container run_opflex_server_container opflex_server_port';
/** Each setting may also be given under `options`, as `aci_` and this name or its own. */
const AS_OPTION: Readonly<Record<string, string>> = {
  system_id: 'system_identifier',
  extern_dynamic: 'dynamic_external_subnet',
  extern_static: 'static_external_subnet',
  node_svc_subnet: 'service_graph_subnet',
  kube_api_vlan: 'kubeapi_vlan',
};

export default defineRule({
  id: 'rke/aci',
  on: rkeConfigs,
  severity: 'error',
  summary: 'The ACI plugin has the settings that it needs, and none that are for clouds only.',
  example: { wrong: clusterWith('network:\n  plugin: aci'), right: clusterWith('network:\n  plugin: calico') },
  check({ root, plugin, release }, report) {
    const refuse = reporterIn(release, report);
    if (!plugin.known || plugin.value !== 'aci') return;
    const network = valueAt(root, 'network');
    const optionFor = (name: string): string => `aci_${AS_OPTION[name] ?? name}`;
    const isMissing = (name: string): boolean =>
      valueAt(network, PROVIDER, name)?.kind !== 'list' &&
      isUnsetAt(network, PROVIDER, name) &&
      isUnsetAt(network, 'options', optionFor(name));
    const missing = NEEDED.split(' ').filter(isMissing);
    const provider = entryAt(network, PROVIDER);
    if (missing.length > 0)
      refuse({
        at: provider?.key ?? plugin,
        message: provider ? `${PROVIDER} lacks ${listOf(missing)}` : `The aci plugin needs ${PROVIDER}`,
        help: `RKE stops with "under ${PROVIDER} is not provided". Cisco's acc-provision writes these settings.`,
        identity: 'missing',
      });
    for (const name of CLOUD_ONLY.split(' ')) {
      const setting = textAt(network, 'options', optionFor(name)) ?? textAt(network, PROVIDER, name);
      if (!setting || setting.value === 'false') continue;
      refuse({
        at: setting,
        message: `${setting.name} is an ACI setting for clouds only`,
        help: 'RKE stops with "cloud options are not allowed in this release". Remove it.',
      });
    }
  },
});
