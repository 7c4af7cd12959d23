import type { ExampleFiles } from '../../core/rule.js';

export function documentOf(kind: string, settings: string, version = 'v1beta4'): string {
  return `apiVersion: kubeadm.k8s.io/${version}\nkind: ${kind}\n${settings}\n`;
}

/** A ClusterConfiguration with these further lines. */
export function clusterWith(settings: string, version?: string): ExampleFiles {
  return {
    'kubeadm.yaml': documentOf('ClusterConfiguration', `kubernetesVersion: v1.34.3\n${settings}`.trimEnd(), version),
  };
}

export function initWith(settings: string): ExampleFiles {
  return clusterWith(`---\n${documentOf('InitConfiguration', settings)}`);
}

/** A JoinConfiguration that finds its cluster by a token, with further lines from there on. */
export function joinWith(settings: string): ExampleFiles {
  const discovery = 'discovery:\n  bootstrapToken:\n    token: ${TOKEN}\n    apiServerEndpoint: 10.0.0.11:6443';
  return { 'join.yaml': documentOf('JoinConfiguration', `${discovery}\n${settings}`.trimEnd()) };
}
