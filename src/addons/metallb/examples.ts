import { configMapWith } from '../../kubernetes/index.js';

/** A resource for a rule's example, with these lines under `spec`. */
export function resourceWith(
  kind: string,
  name: string,
  spec: readonly string[],
  namespace = 'metallb-system',
): string {
  const version = kind === 'BGPPeer' ? 'v1beta2' : 'v1beta1';
  const body = spec.length === 0 ? '' : `spec:\n${spec.map((line) => `  ${line}\n`).join('')}`;
  return `apiVersion: metallb.io/${version}\nkind: ${kind}\nmetadata:\n  name: ${name}\n  namespace: ${namespace}\n${body}`;
}

export function poolWith(name: string, ...addresses: readonly string[]): string {
  return resourceWith('IPAddressPool', name, ['addresses:', ...addresses.map((item) => `  - ${item}`)]);
}

export function legacyWith(lines: readonly string[]): string {
  return configMapWith('config', ['config: |', ...lines.map((line) => `  ${line}`)], 'metallb-system');
}

/** The sound pool that examples of other resources refer to. */
export function officePool(): Record<string, string> {
  return { 'pool.yaml': poolWith('office', '192.168.10.224/28') };
}
