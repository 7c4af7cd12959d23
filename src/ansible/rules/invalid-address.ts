import { isIP } from 'node:net';
import { unknownIn } from '../../core/classify.js';
import { lazy } from '../../core/collections.js';
import type { Diagnostic } from '../../core/diagnostic.js';
import { defineRule } from '../../core/rule.js';
import { quote } from '../../core/wording.js';
import { connectionOf } from '../connection.js';
import { inventories } from '../discovery/registry.js';
import type { Definition, Host, Inventory } from '../inventory.js';
import { playbookIndex } from '../playbooks/index.js';
import { detailsOf } from '../resolved.js';
import { addressDefinition } from './connection-variables.js';
import { changing, INI } from './example.js';

interface AddressFault extends Pick<Diagnostic, 'severity'> {
  readonly pattern: RegExp;
  readonly reason: string;
}

const LONGEST_ADDRESS = 300;
const PLACEHOLDER = /^<.*>$/;
const ORDINARY_NAME = /^[A-Za-z_][\w.-]*$/;
/** Many hosts, as a shell or a scanner would write them. */
const PATTERN = /\{\d+\.\.\d+\}|^(?:\d+\.){3}\d+-[\d.]+$/;

/** The first that matches. SSH accepts some odd forms and its configuration can name any alias, so few are certain. */
const FAULTS: readonly AddressFault[] = [
  {
    pattern: /^(?=.*[x*])(?:(?:\d{1,3}|x{1,3}|\*{1,3})\.){3}(?:\d{1,3}|x{1,3}|\*{1,3})$/i,
    reason: 'part of it is blanked out',
    severity: 'notice',
  },
  { pattern: PATTERN, reason: 'Ansible expands only ranges written as [1:9]', severity: 'warning' },
  { pattern: PLACEHOLDER, reason: 'it is a placeholder', severity: 'warning' },
  { pattern: /^[\d.]+\/\d+$|^[\da-f]*:[\da-f:]+\/\d+$/i, reason: 'it has a prefix length after it' },
  { pattern: /^(?:[\w.-]+@)?[\w.-]+:\d+$/, reason: 'it has a port after it, which belongs in ansible_port' },
  { pattern: /^[a-z]+:\/\//, reason: 'it is a URL' },
  {
    pattern: /^(?=(?:.*\.)?0\d)(?:(?:0\d{1,2}|1?\d?\d|2[0-4]\d|25[0-5])(?:\.|$)){4}$/,
    reason: 'a part with a leading zero is read as octal',
    severity: 'warning',
  },
  { pattern: /^\d+(?:\.\d+){3}$/, reason: 'a part of it is above 255' },
  { pattern: /^\d+(?:\.\d+){1,2}$/, reason: 'it has fewer than four parts', severity: 'warning' },
  { pattern: /^\d+(?:\.\d+){4,}$/, reason: 'it has more than four parts' },
  { pattern: /^(?=.*\d\.\d)[\d.,;]+$/, reason: 'it has a stray dot, comma or semicolon' },
  { pattern: /^\S+[\s,;]/, reason: 'it has a blank, a comma or a semicolon in it' },
  { pattern: /^(?=.*::.*::|.*:::|.*[\da-f]{5})(?=.*:.*:)[\da-f:]+$/i, reason: 'it is a malformed IPv6 address' },
];

function faultIn(text: string): AddressFault | undefined {
  if (text.length > LONGEST_ADDRESS || isIP(text) || unknownIn(text)) return undefined;
  return ORDINARY_NAME.test(text) && !/^x{1,3}\./i.test(text)
    ? undefined
    : FAULTS.find(({ pattern }) => pattern.test(text));
}

function mayBeReplaced(inventory: Inventory, host: Host, { name, layer }: Definition): boolean {
  const { db } = detailsOf(inventory).ingredients;
  if (inventory.hasHiddenVariables(host)) return true;
  return layer !== 'extra-vars' && db !== undefined && db.get(playbookIndex).isPassedAsExtra(name);
}

/** An inventory whose every address is a placeholder is a form for its reader to fill in. */
function isForm(inventory: Inventory): boolean {
  const remote = [...inventory.hosts.values()].filter((host) => connectionOf(inventory, host).connection.known);
  const addresses = remote.flatMap((host) => addressDefinition(inventory, host)?.value ?? []);
  return addresses.length > 1 && addresses.every((value) => value.kind === 'string' && PLACEHOLDER.test(value.value));
}

export default defineRule({
  id: 'ansible/invalid-address',
  on: inventories,
  severity: 'error',
  summary: 'Every host has an address that Ansible can connect to.',
  example: changing(INI, '[web]\nweb1 ansible_host=10.0.0.311\n', '[web]\nweb1 ansible_host=10.0.0.31\n'),
  check(inventory, report) {
    const isToFillIn = lazy(() => isForm(inventory));
    for (const host of inventory.hosts.values()) {
      const definition = addressDefinition(inventory, host);
      const value = definition?.value;
      // Other oddities of host names have rules of their own.
      if (!value && !/^\d[\d./]*$|\S\n\S/.test(host.name) && !PATTERN.test(host.name)) continue;
      const text = !value ? host.name : value.kind === 'string' || value.kind === 'number' ? String(value.value) : '';
      const fault = faultIn(text);
      // Containers, network devices and the like are not reached by an address alone.
      if (!fault || !connectionOf(inventory, host).connection.known) continue;
      const severity = value && isToFillIn() ? 'notice' : fault.severity;
      report({
        at: value ?? host,
        message: `${definition?.name ?? 'The host'} ${quote(text)} is not an address to connect to: ${fault.reason}`,
        help: 'The host would be "UNREACHABLE", with "Could not resolve hostname", or another machine would answer. Write one IP address or DNS name.',
        severity: severity ?? (definition && !mayBeReplaced(inventory, host, definition) ? undefined : 'warning'),
      });
    }
  },
});
