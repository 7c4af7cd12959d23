import { quote } from '../../../../core/wording.js';
import type { Known } from '../../../../core/fact.js';

/** `kube_proxy_mode is "ipvs" by default`, or `metallb_enabled is on`. */
export function stated({ name, value, isDefault }: Known<string | number | boolean>): string {
  const shown = typeof value === 'boolean' ? (value ? 'on' : 'off') : typeof value === 'string' ? quote(value) : value;
  return `${name} is ${shown}${isDefault ? ' by default' : ''}`;
}

export function stopsWith(words: string): string {
  return `Kubespray stops with ${quote(words)}.`;
}
