export function kustomizationWith(resources: readonly string[], rest = ''): string {
  const header = 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n';
  return `${header}resources:\n${resources.map((entry) => `  - ${entry}\n`).join('')}${rest}`;
}

export function accountNamed(name: string): string {
  return `apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: ${name}\n`;
}

export const ACCOUNT = { 'web/account.yaml': accountNamed('frontend') };

/** `web/kustomization.yaml`, which lists the account and goes on with `rest`. */
export function webWith(rest = '', resources = ['account.yaml']): Record<string, string> {
  return { 'web/kustomization.yaml': kustomizationWith(resources, rest) };
}
