/** A Flux Kustomization for a rule's example, with these further lines under `spec`. */
export function kustomizationWith(name: string, path: string, ...lines: readonly string[]): string {
  const spec = [
    'interval: 10m',
    'prune: true',
    'sourceRef: { kind: GitRepository, name: flux-system }',
    `path: ./${path}`,
    ...lines,
  ];
  const head = `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata:\n  name: ${name}\n  namespace: flux-system\n`;
  return `${head}spec:\n${spec.map((line) => `  ${line}\n`).join('')}`;
}

export function releaseWith(name: string, ...lines: readonly string[]): string {
  const head = `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: ${name}\n  namespace: flux-system\n`;
  return `${head}spec:\n${['interval: 1h', ...lines].map((line) => `  ${line}\n`).join('')}`;
}

export function chartSource(name: string): string {
  const head = `apiVersion: source.toolkit.fluxcd.io/v1\nkind: OCIRepository\nmetadata:\n  name: ${name}\n  namespace: flux-system\n`;
  return `${head}spec:\n  interval: 1h\n  url: oci://registry.example.com/charts/${name}\n  ref: { tag: 1.4.0 }\n`;
}

export function namespaceNamed(name: string): string {
  return `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${name}\n`;
}

/** What `flux bootstrap` leaves in a repository. */
export const BOOTSTRAPPED = {
  'clusters/prod/flux-system/gotk-sync.yaml': kustomizationWith('flux-system', 'clusters/prod'),
};

/** A cluster that applies `apps/shop`, with these lines under `postBuild`. */
export function shopWithPostBuild(...lines: readonly string[]): Record<string, string> {
  const postBuild = ['postBuild:', ...lines.map((line) => `  ${line}`)];
  return { ...BOOTSTRAPPED, 'clusters/prod/shop.yaml': kustomizationWith('shop', 'apps/shop', ...postBuild) };
}
