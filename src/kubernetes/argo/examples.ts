export const REPOSITORY = 'https://git.example.com/ops/cluster.git';

/** An Application for a rule's example, with these further lines under `spec`. */
export function applicationWith(name: string, ...lines: readonly string[]): string {
  const spec = ['project: default', 'destination:', '  name: in-cluster', `  namespace: ${name}`, ...lines];
  const head = `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata:\n  name: ${name}\n  namespace: argocd\n`;
  return `${head}spec:\n${spec.map((line) => `  ${line}\n`).join('')}`;
}

/** One whose source is a path in this repository, with these further lines under `source`. */
export function applicationOf(name: string, path: string, ...lines: readonly string[]): string {
  return applicationWith(
    name,
    'source:',
    ...[`repoURL: ${REPOSITORY}`, `path: ${path}`, ...lines].map((line) => `  ${line}`),
  );
}

export const APP_OF_APPS = { 'root.yaml': applicationOf('root', 'applications') };
