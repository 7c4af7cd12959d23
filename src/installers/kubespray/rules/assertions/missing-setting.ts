import type { Known } from '../../../../core/fact.js';
import { copyDeclares } from './edited-copy.js';
import { entryAt, isEmpty, valueAt } from '../../../../core/value.js';
import type { KubesprayCluster } from '../../model.js';
import { withVariables } from '../example.js';
import { defineAssertion, type Failure } from './failure.js';
import { CILIUM } from './features.js';
import { stated, stopsWith } from './wording.js';

function* ofCustomPlugin({ first }: KubesprayCluster): Generator<Failure> {
  const plugin = first.is('kube_network_plugin', 'custom_cni');
  if (plugin && first.lacks('custom_cni_manifests') && first.lacks('custom_cni_chart_release_name'))
    yield {
      causes: [plugin],
      fails: (build) => build.reads('custom_cni_manifests'),
      message: `${stated(plugin)}, but neither custom_cni_manifests nor custom_cni_chart_release_name is set`,
      help: `${stopsWith('custom_cni_manifests should not be empty')} List the manifests or name a chart; to install a plugin yourself, choose "cni".`,
    };
}

function* ofDns({ first }: KubesprayCluster): Generator<Failure> {
  const mode = first.is('dns_mode', 'manual');
  if (mode && first.lacks('manual_dns_server'))
    yield {
      causes: [mode],
      isDoubtful: true,
      message: `${stated(mode)}, but manual_dns_server is not set`,
      help: 'The kubelets get an empty address for the DNS of the cluster, so pods resolve no Service name. Give the address of your DNS server.',
    };
}

function* ofCilium(cluster: KubesprayCluster): Generator<Failure> {
  const { first } = cluster;
  const [encryption, type] = [first.on('cilium_encryption_enabled'), first.is('cilium_encryption_type', 'ipsec')];
  const isTunnelled = CILIUM(cluster) && first.is('cilium_tunnel_mode', 'vxlan');
  if (encryption && type && isTunnelled && first.leavesAlone('cilium_ipsec_key'))
    yield {
      causes: [encryption, type],
      // A key is often passed on the command line.
      isDoubtful: true,
      message: `${stated(encryption)} and ${stated(type)}, but cilium_ipsec_key is not set`,
      help: `${stopsWith('cilium_ipsec_key should be defined to enable encryption using ipsec')} Supply the key, or set cilium_encryption_type: wireguard.`,
    };
}

function* ofMetallb({ first }: KubesprayCluster): Generator<Failure> {
  const enabled = first.on('metallb_enabled');
  if (!enabled) return;
  if (first.lacks('metallb_ip_range'))
    yield {
      causes: [enabled],
      fails: (build) => build.does('needs-metallb-range'),
      message: `${stated(enabled)}, but metallb_ip_range is not set`,
      help: `${stopsWith('metallb_ip_range is mandatory to be specified for MetalLB')} metallb_config is read only from 2.22.`,
    };
  if (!first.leavesAlone('metallb_speaker_enabled') && !first.on('metallb_speaker_enabled')) return;
  const symptom = stopsWith('metallb_peers is mandatory when metallb_protocol is bgp');
  const protocol = first.is('metallb_protocol', 'bgp');
  if (protocol && first.lacks('metallb_peers'))
    yield {
      causes: [protocol, enabled],
      fails: (build) => build.does('needs-metallb-range'),
      message: `${stated(protocol)}, but metallb_peers is not set`,
      help: `${symptom} List the routers.`,
    };
  const config = first.written('metallb_config');
  const layer3 = entryAt(config?.value, 'layer3');
  if (config && layer3 && isEmpty(valueAt(config.value, 'metallb_peers')))
    yield {
      causes: [config],
      at: layer3.key,
      fails: (build) => build.does('needs-top-level-peers'),
      message: 'metallb_config has layer3, but no metallb_peers beside it',
      help: `${symptom} Only v2.22.0 looks for the peers there: use a later release.`,
    };
}

/** The switch that goes with a variable, by its name: `metallb_enabled` for `metallb_namespace`. */
function switchFor({ first, release }: KubesprayCluster, name: string): Known<boolean> | undefined {
  const words = name.split('_');
  const stems = words.map((_, at) => words.slice(0, at).join('_')).reverse();
  const found = stems
    .flatMap((stem) => [stem, `${stem}_enabled`])
    .find((each) => release.tables.rows('settable').has(each));
  return found === undefined ? undefined : first.on(found);
}

function* ofUndefaulted(cluster: KubesprayCluster): Generator<Failure> {
  const { first, release } = cluster;
  for (const name of release.tables.rows('undefaulted').keys()) {
    const enabled = switchFor(cluster, name);
    if (enabled && first.leavesAlone(name) && !copyDeclares(cluster, name))
      yield {
        causes: [enabled],
        fails: (build) => build.lists('undefaulted', name),
        message: `${stated(enabled)}, but ${name} is not set, and ${release.name} has no default for it`,
        help: `${stopsWith(`'${name}' is undefined`)} Set it, as Kubespray's sample inventory shows.`,
      };
  }
}

export default defineAssertion({
  id: 'kubespray/missing-setting',
  summary: 'A plugin or an add-on that is turned on has the settings that it needs.',
  example: withVariables(
    'kube_network_plugin: custom_cni',
    'kube_network_plugin: custom_cni\ncustom_cni_manifests: [manifests/cni.yaml]',
    '2.30.0',
  ),
  failures: (cluster) =>
    [ofCustomPlugin, ofDns, ofCilium, ofMetallb, ofUndefaulted].flatMap((find) => [...find(cluster)]),
});
