import type { Known } from '../../core/fact.js';
import { switchAt, textAt, textsAt } from '../../core/settings.js';
import { isEmpty, itemsAt, valueAt, type MapValue, type Value } from '../../core/value.js';

export const CONNECTIONS = ['ssh', 'openSSH', 'winRM', 'winrm', 'localhost'];
const HOST_ROLES = ['controller', 'worker', 'controller+worker', 'single'] as const;
export type HostRole = (typeof HOST_ROLES)[number];

export interface InstallFlag {
  readonly name: string;
  /** Without its quotes; empty for a bare switch. */
  readonly value: string;
  readonly written: Known<string>;
}

export interface K0sHost {
  readonly root: MapValue;
  /** After installFlags, which may overrule it; absent where it is missing, wrong or cannot be seen. */
  readonly role: HostRole | undefined;
  readonly flags: readonly InstallFlag[];
  /** The block that says how k0sctl reaches it. */
  readonly connection: Value | undefined;
  /** It is marked to be taken out of the cluster, or may be. */
  readonly isLeaving: boolean;
}

function flagOf(written: Known<string>): InstallFlag {
  const [, name = '', value = ''] = /^([^= ]*)[= ]?(.*)$/s.exec(written.value.trim()) ?? [];
  return { name, value: value.replace(/^(["'])(.*)\1$/s, '$2'), written };
}

export function readHost(root: MapValue): K0sHost {
  const flags = textsAt(root, 'installFlags').map(flagOf);
  const isOn = (name: string): boolean => flags.some((flag) => flag.name === name && flag.value !== 'false');
  const written = HOST_ROLES.find((role) => role === textAt(root, 'role')?.value);
  // A flag whose very name is filled in later may set the role.
  const hidesRole = [valueAt(root, 'installFlags'), ...itemsAt(root, 'installFlags')].some(
    (flag) => flag?.kind === 'unknown' && !/^--(?!single|enable-worker)[a-z]/.test(flag.text ?? ''),
  );
  return {
    root,
    role: isOn('--enable-worker') ? 'controller+worker' : isOn('--single') ? 'single' : hidesRole ? undefined : written,
    flags,
    connection: CONNECTIONS.map((key) => valueAt(root, key)).find((block) => !isEmpty(block)),
    isLeaving: switchAt(root, 'reset') !== false,
  };
}

export function isController({ role }: K0sHost): boolean {
  return role !== undefined && role !== 'worker';
}
