import type { ExampleFiles } from '../../core/rule.js';

/** A host at 10.0.0.N, with further lines. */
export function host(role: string, number: number, ...lines: readonly string[]): string {
  return [`    - role: ${role}`, `ssh: { address: 10.0.0.${number} }`, ...lines].join('\n      ');
}

/** A k0sctl.yaml with these hosts and, if any are given, these lines as the `spec` of k0s. */
export function clusterOf(hosts: readonly string[], ...settings: readonly string[]): ExampleFiles {
  const config =
    settings.length > 0 ? ['  k0s:', '    config:', '      spec:', ...settings.map((line) => `        ${line}`)] : [];
  const lines = ['apiVersion: k0sctl.k0sproject.io/v1beta1', 'kind: Cluster', 'spec:', '  hosts:', ...hosts, ...config];
  return { 'k0sctl.yaml': `${lines.join('\n')}\n` };
}

export function hostWith(...lines: readonly string[]): ExampleFiles {
  return clusterOf([host('controller+worker', 11, ...lines)]);
}

export function settingsWith(...settings: readonly string[]): ExampleFiles {
  return clusterOf([host('controller+worker', 11)], ...settings);
}

export function threeControllersWith(...settings: readonly string[]): ExampleFiles {
  return clusterOf(
    [11, 12, 13].map((number) => host('controller+worker', number)),
    ...settings,
  );
}

export const NODE_LOCAL = ['network:', '  nodeLocalLoadBalancing:', '    enabled: true'];
