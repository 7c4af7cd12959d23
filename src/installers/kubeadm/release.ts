import { reporterIn, type Coverage, type ToolRelease } from '../../core/release.js';
import type { Reporter } from '../../core/rule.js';
import { parseVersion } from '../../core/version.js';

/** The releases whose API versions and feature gates are known. */
export const KUBEADM: Coverage = { tool: 'kubeadm', oldest: '1.15', newest: '1.37' };
/** The choices and bounds of values are those of "kubeadm config validate" v1.34.3. Its bounds on subnets came with 1.20. */
export const VALUES: Coverage = { ...KUBEADM, oldest: '1.20', newest: '1.34' };

export type Pin = ToolRelease['pin'];

/** The release that a kubernetesVersion such as `v1.34.3`, `stable-1.34` or `latest` asks for. */
export function pinOf(kubernetesVersion: string): Pin {
  const [, label, rest = ''] = /^(?:[a-z-]+\/)?(stable|latest)?-?(.*)$/.exec(kubernetesVersion) ?? [];
  return parseVersion(rest) ?? (label === undefined ? undefined : 'floating');
}

/** A reporter for values outside a closed list or a bound. */
export function boundsReporter({ pin }: { readonly pin: Pin }, report: Reporter): Reporter {
  return reporterIn({ coverage: VALUES, pin }, report);
}
