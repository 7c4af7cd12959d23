import { memoizeByText } from '../../core/collections.js';
import type { ComponentName } from './component.js';
import { FLAGS, REMOVED_FLAGS, REMOVED_GATES, type FlagType, type Removals } from './flag-table.js';

/** A program's flags with their types; none for a program that has no table. */
export const flagsOf = memoizeByText((program: string): ReadonlyMap<string, FlagType> => {
  const byType = Object.entries(FLAGS[program] ?? {}) as [FlagType, string][];
  return new Map(byType.flatMap(([type, names]) => names.split(' ').map((name) => [name, type] as const)));
});

/** The programs read `_` in a flag's name as `-`. */
export function usualName(flag: string): string {
  return flag.replaceAll('_', '-');
}

const LOGGING =
  'add-dir-header alsologtostderr log-dir log-file log-file-max-size logtostderr one-output stderrthreshold';

/** From the changelogs up to Kubernetes 1.35: what the generated table lacks, or dates too late. */
const REMOVED: Partial<Record<ComponentName, Removals>> = {
  'kube-apiserver': {
    '1.19': 'basic-auth-file',
    '1.22': 'kubelet-https',
    '1.24': 'address port insecure-bind-address insecure-port',
    '1.25': 'service-account-api-audiences',
    '1.26': LOGGING,
    '1.33': 'cloud-provider cloud-config',
  },
  'kube-controller-manager': {
    '1.24': 'address port',
    '1.25': 'experimental-cluster-signing-duration',
    '1.26': LOGGING,
    '1.27': 'pod-eviction-timeout enable-taint-manager',
  },
  'kube-scheduler': { '1.23': 'policy-config-file', '1.24': 'address port', '1.26': LOGGING },
  kubelet: {
    '1.15': 'allow-privileged',
    '1.24':
      'network-plugin network-plugin-mtu cni-bin-dir cni-conf-dir docker-endpoint image-pull-progress-deadline dynamic-config-dir',
    '1.26': LOGGING,
    '1.27': 'container-runtime',
    '1.30': 'azure-container-registry-config',
    '1.31': 'keep-terminated-pod-volumes',
    '1.35': 'pod-infra-container-image',
  },
};

function removalIn(removals: Removals | undefined, name: string): string | undefined {
  return Object.entries(removals ?? {}).find(([, names]) => names.split(' ').includes(name))?.[0];
}

/** The release from which a program no longer takes a flag, if it once did. */
export function removalOf(program: ComponentName, flag: string): string | undefined {
  return removalIn(REMOVED[program], flag) ?? removalIn(REMOVED_FLAGS[program], flag);
}

/** The release from which Kubernetes no longer knows a feature gate, if it once did. */
export function removalOfGate(gate: string): string | undefined {
  return removalIn(REMOVED_GATES, gate);
}
