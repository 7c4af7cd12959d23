import type { ExampleFiles } from '../../core/rule.js';
import { configMapWith } from '../../kubernetes/index.js';

export const RANGE = '192.168.10.200-192.168.10.220';

export function kubevipWith(...lines: readonly string[]): ExampleFiles {
  return { 'kubevip.yaml': configMapWith('kubevip', lines, 'kube-system') };
}

/** A static pod that holds the control plane's address, with these further variables. */
export function staticPodWith(
  tag: string,
  variables: Readonly<Record<string, string>>,
  kubeconfig = 'super-admin.conf',
): ExampleFiles {
  const env = Object.entries({ cp_enable: 'true', vip_leaderelection: 'true', ...variables }).map(
    ([name, value]) => `        - { name: ${name}, value: "${value}" }\n`,
  );
  const container = `    - name: kube-vip\n      image: ghcr.io/kube-vip/kube-vip:${tag}\n      env:\n${env.join('')}`;
  const volume = `    - name: kubeconfig\n      hostPath:\n        path: /etc/kubernetes/${kubeconfig}\n`;
  return {
    'kube-vip.yaml': `apiVersion: v1\nkind: Pod\nmetadata:\n  name: kube-vip\nspec:\n  containers:\n${container}  volumes:\n${volume}`,
  };
}
