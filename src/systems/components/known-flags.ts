import { memoizeByText } from '../../source/collections.js';
import type { ComponentName } from './component.js';
import { FLAGS, type FlagType } from './flag-table.js';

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

/** For each minor release, the flags that it no longer takes. */
const REMOVED: Partial<Record<ComponentName, Readonly<Record<number, string>>>> = {
  'kube-apiserver': {
    19: 'basic-auth-file',
    22: 'kubelet-https',
    24: 'address port insecure-bind-address insecure-port',
    25: 'service-account-api-audiences',
    26: LOGGING,
    33: 'cloud-provider cloud-config',
  },
  'kube-controller-manager': {
    24: 'address port',
    25: 'experimental-cluster-signing-duration',
    26: LOGGING,
    27: 'pod-eviction-timeout enable-taint-manager',
  },
  'kube-scheduler': { 23: 'policy-config-file', 24: 'address port', 26: LOGGING },
  kubelet: {
    15: 'allow-privileged',
    24: 'network-plugin network-plugin-mtu cni-bin-dir cni-conf-dir docker-endpoint image-pull-progress-deadline dynamic-config-dir',
    26: LOGGING,
    27: 'container-runtime',
    30: 'azure-container-registry-config',
    31: 'keep-terminated-pod-volumes',
    35: 'pod-infra-container-image',
  },
};

/** The minor release from which a program no longer takes a flag, if it once did. */
export function removalOf(program: ComponentName, flag: string): number | undefined {
  const [since] = Object.entries(REMOVED[program] ?? {}).find(([, names]) => names.split(' ').includes(flag)) ?? [];
  return since === undefined ? undefined : Number(since);
}
