import { mapFact, UNKNOWN, type Known } from '../../../../core/fact.js';
import { isEmpty, itemsAt } from '../../../../core/value.js';
import type { Trait } from '../../release/traits.js';
import type { Settings } from '../../settings.js';
import { withVariables } from '../example.js';
import { defineAssertion } from './failure.js';
import { ALWAYS, CALICO, CILIUM, switchedOn, type Feature } from './features.js';
import { stated, stopsWith } from './wording.js';

/** A setting that is certainly in some state, with that state in words. */
type Condition = (settings: Settings) => { readonly fact: Known<unknown>; readonly words: string } | undefined;

interface Conflict {
  readonly between: readonly [Condition, Condition];
  /** What Kubespray says. */
  readonly words: string;
  readonly advice: string;
  readonly when?: Feature;
  readonly trait?: Trait;
  readonly isSkippable?: boolean;
  /** Each node asserts it with its own variables. */
  readonly isPerHost?: boolean;
}

function inState(read: (settings: Settings) => Known<string | boolean> | undefined): Condition {
  return (settings) => {
    const fact = read(settings);
    return fact && { fact, words: stated(fact) };
  };
}

const on = (name: string): Condition => inState((settings) => settings.on(name));
const off = (name: string): Condition => inState((settings) => settings.off(name));
const is = (name: string, ...values: string[]): Condition => inState((settings) => settings.is(name, ...values));

function filled(name: string): Condition {
  return (settings) => {
    const fact = settings.written(name);
    return fact && !isEmpty(fact.value) ? { fact, words: `${name} is set` } : undefined;
  };
}

const withoutRbac: Condition = (settings) => {
  const isDerived =
    settings.leavesAlone('rbac_enabled') && settings.off('kube_apiserver_use_authorization_config_file');
  const modes = mapFact(settings.written('authorization_modes') ?? UNKNOWN, (value) =>
    value.kind === 'list' ? itemsAt(value) : undefined,
  );
  if (isDerived && modes.known && modes.value.every((mode) => mode.kind === 'string' && mode.value !== 'RBAC'))
    return { fact: modes, words: 'authorization_modes lacks RBAC' };
  return settings.definition('rbac_enabled') && off('rbac_enabled')(settings);
};

const SERVICE_FIELDS = { ClusterIP: 'cluster_ip', LoadBalancer: 'loadbalancer_ip', NodePort: 'nodeport' };

const CONFLICTS: readonly Conflict[] = [
  {
    between: [on('download_localhost'), off('download_run_once')],
    words: 'download_localhost requires enable download_run_once',
    advice: 'Set download_run_once: true.',
    isPerHost: true,
  },
  {
    between: [on('auto_renew_certificates'), on('kube_external_ca_mode')],
    words: 'auto_renew_certificates must be disabled when CA are managed externally',
    advice: 'The nodes have no key to sign with: turn auto_renew_certificates off.',
    isPerHost: true,
    isSkippable: true,
  },
  {
    between: [on('dashboard_enabled'), withoutRbac],
    words: 'Stop if RBAC is not enabled when dashboard is enabled',
    advice: 'Add RBAC to authorization_modes.',
    trait: 'dashboard-needs-rbac',
    isSkippable: true,
  },
  {
    between: [is('cloud_provider', 'oci'), withoutRbac],
    words: 'Stop if RBAC is not enabled when OCI cloud controller is enabled',
    advice: 'Add RBAC to authorization_modes.',
    trait: 'oci-needs-rbac',
    isSkippable: true,
  },
  ...['calico_apiserver_enabled', 'typha_enabled'].map((name): Conflict => ({
    between: [on(name), is('calico_datastore', 'etcd')],
    words: 'you need to use the kubernetes datastore',
    advice: 'Turn it off, or move Calico to the datastore kdd.',
    when: CALICO,
    isSkippable: true,
  })),
  {
    between: [on('cilium_ipsec_enabled'), is('cilium_encryption_type', 'wireguard')],
    words: 'It is not possible to use `cilium_ipsec_enabled`',
    advice: 'Replace cilium_ipsec_enabled with cilium_encryption_enabled.',
    when: CILIUM,
  },
  {
    between: [filled('kube_vip_bgp_sourceif'), filled('kube_vip_bgp_sourceip')],
    words: 'kube-vip allows only one of kube_vip_bgp_sourceip or kube_vip_bgp_sourceif',
    advice: 'Remove one.',
    when: switchedOn('kube_vip_enabled', 'kube_vip_bgp_enabled'),
    trait: 'checks-kube-vip-source',
  },
  ...Object.entries(SERVICE_FIELDS).map(([type, field]): Conflict => ({
    between: [
      filled(`registry_service_${field}`),
      is('registry_service_type', ...Object.keys(SERVICE_FIELDS).filter((other) => other !== type)),
    ],
    words: `registry_service_${field} support only compatible with ${type}`,
    advice: `Set registry_service_type: ${type}, or remove the variable.`,
    when: switchedOn('registry_enabled'),
  })),
];

export default defineAssertion({
  id: 'kubespray/conflicting-settings',
  summary: 'No two settings are combined that Kubespray refuses together.',
  example: withVariables('download_localhost: true', 'download_localhost: true\ndownload_run_once: true'),
  *failures(cluster) {
    for (const { between, words, advice, when = ALWAYS, trait, isSkippable, isPerHost } of CONFLICTS)
      for (const settings of isPerHost ? cluster.nodes : [cluster.first]) {
        const [left, right] = between.map((condition) => condition(settings));
        if (left && right && when(cluster))
          yield {
            causes: [left.fact, right.fact],
            fails: trait && ((build) => build.does(trait)),
            isSkippable,
            message: `${left.words}, but ${right.words}`,
            help: `${stopsWith(words)} ${advice}`,
          };
      }
  },
});
