import { isIP } from 'node:net';
import { defaulted, mapFact, UNKNOWN, written, unknownFrom, type Fact } from '../core/fact.js';
import type { Host, Inventory } from './inventory.js';
import { detailsOf } from './resolved.js';
import { resolveValue } from './templating/index.js';

/** How Ansible reaches a host. */
export interface Connection {
  /** `ansible_host`, or else the host's name. */
  readonly address: Fact<string>;
  /** Address, port and jump host together; unknown for a host that is not reached over the network. */
  readonly connection: Fact<string>;
  readonly jumpHost: Fact<string | null>;
}

const SSH_ARGUMENTS = ['ansible_ssh_args', 'ansible_ssh_common_args', 'ansible_ssh_extra_args'];
const OVER_SSH = /(?:^|\.)(?:ssh|smart|paramiko|paramiko_ssh)$/;
const PROXY_JUMP = /(?:(?:^|\s)-J\s*|ProxyJump[=\s]\s*)["']?([^\s"']+)/i;
const PROXY_COMMAND = /ProxyCommand[=\s]\s*(?:"([^"]*)|'([^']*)|([^"']*))/i;
const OPTION_WITH_VALUE = /^-[a-zA-Z]*[bcDEeFiJLlmOopQRSWw]$/;

/** The first of `names` that is set, as text. */
function setting(inventory: Inventory, host: Host, ...names: readonly string[]): Fact<string> | undefined {
  for (const name of names) {
    const raw = inventory.variable(host, name)?.value;
    if (!raw || raw.kind === 'null') continue;
    const value = resolveValue(inventory, host, raw);
    return value.kind === 'string' || value.kind === 'number'
      ? written(name, String(value.value), value)
      : unknownFrom(value);
  }
  return undefined;
}

/** The destination of `ssh ... DESTINATION`, or else the whole command. */
function destinationOf(command: string): string {
  const [program, ...words] = command.trim().split(/\s+/);
  const isDestination = (word: string, index: number): boolean =>
    !word.startsWith('-') && !OPTION_WITH_VALUE.test(words[index - 1] ?? '');
  return (program === 'ssh' ? words.find(isDestination) : undefined) ?? program ?? '';
}

function jumpHostOf(inventory: Inventory, host: Host): Fact<string | null> | undefined {
  for (const name of SSH_ARGUMENTS) {
    const options = setting(inventory, host, name);
    if (!options) continue;
    // A configuration file may name any jump host.
    if (!options.known || /(?:^|\s)-F/.test(options.value)) return UNKNOWN;
    const command = PROXY_COMMAND.exec(options.value)?.slice(1).join('');
    const jump = PROXY_JUMP.exec(options.value)?.[1] ?? (command === undefined ? undefined : destinationOf(command));
    if (jump !== undefined) return { ...options, value: jump === 'none' ? null : jump };
  }
  return undefined;
}

export function connectionOf(inventory: Inventory, host: Host): Connection {
  const hidden = inventory.hasHiddenVariables(host);
  const byName = hidden && !isIP(host.name) ? UNKNOWN : written('inventory_hostname', host.name, host.at);
  const address = setting(inventory, host, 'ansible_ssh_host', 'ansible_host') ?? byName;
  // What an encrypted file sets for every host cannot tell two of them apart.
  const mayDiffer =
    hidden &&
    detailsOf(inventory)
      .entriesOf(host)
      .some((entry) => entry.hidden && entry.owner !== 'all');
  const port = setting(inventory, host, 'ansible_ssh_port', 'ansible_port') ?? (mayDiffer ? UNKNOWN : undefined);
  const jump = jumpHostOf(inventory, host);
  const plugin = setting(inventory, host, 'ansible_connection');
  const overSsh = !plugin || (plugin.known && OVER_SSH.test(plugin.value));
  const connection =
    !overSsh || port?.known === false || jump?.known === false
      ? UNKNOWN
      : mapFact(address, (text) => `${text}:${port?.value ?? '22'}${jump?.value ? ` through ${jump.value}` : ''}`);
  const jumpHost = jump ?? (hidden ? UNKNOWN : defaulted('ansible_ssh_common_args', null, host.at));
  return { address, connection, jumpHost };
}
