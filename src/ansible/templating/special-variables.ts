import { listValue, stringValue } from '../../core/make-value.js';
import { dynamicAt, undefinedAt, unknownAt } from '../../formats/jinja/index.js';
import { compareText, memoize } from '../../core/collections.js';
import type { Value } from '../../core/value.js';
import type { Host, Inventory } from '../inventory.js';

/** A variable that Ansible works out from the inventory. */
export interface SpecialVariable {
  /** Hosts with the same identity have the same value. */
  identity(inventory: Inventory, host: Host): unknown;
  value(inventory: Inventory, host: Host): Value;
}

const SET_BY_THE_RUN = new Set([
  ...['omit', 'item', 'vars', 'environment', 'play_hosts', 'playbook_dir', 'inventory_dir', 'inventory_file'],
  ...['role_name', 'role_names', 'role_path', 'role_uuid', 'discovered_interpreter_python'],
  ...['template_host', 'template_path', 'template_fullpath', 'template_destpath', 'template_uid', 'template_run_date'],
  'template_mtime',
]);

/** Whether Ansible itself may give this name a value, as a fact or a magic variable. */
export function isSetByAnsible(name: string): boolean {
  return /^(ansible|facter|ohai|getent)_/.test(name) || SET_BY_THE_RUN.has(name);
}

const groupsVariable = memoize((inventory: Inventory): Value => {
  const members = memoize((group: { readonly name: string }) =>
    inventory.hostsOf(group.name).map((host) => stringValue(host.at, host.name)),
  );
  return dynamicAt(inventory.at, (name) => {
    const group = inventory.groups.get(name);
    if (!inventory.hostsKnown) return unknownAt(inventory.at);
    return group ? listValue(group.at, members(group)) : undefinedAt(inventory.at);
  });
});

function ofName(convert: (name: string) => string): SpecialVariable {
  return {
    identity: (_, host) => host,
    // Where hosts come from elsewhere, the one at hand may be a placeholder.
    value: ({ hostsKnown }, { name, at }) => (hostsKnown ? stringValue(at, convert(name)) : unknownAt(at)),
  };
}

export const SPECIAL_VARIABLES: ReadonlyMap<string, SpecialVariable> = new Map<string, SpecialVariable>([
  ['inventory_hostname', ofName((name) => name)],
  ['inventory_hostname_short', ofName((name) => (/^[\d.]+$/.test(name) ? name : name.replace(/\..*/s, '')))],
  ['groups', { identity: (inventory) => inventory, value: groupsVariable }],
  [
    'group_names',
    {
      identity: (inventory, host) => inventory.groupsOf(host),
      value(inventory, host) {
        if (!inventory.hostsKnown) return unknownAt(host.at);
        const groups = inventory.groupsOf(host).filter((group) => group.name !== 'all');
        return listValue(
          host.at,
          groups.sort((left, right) => compareText(left.name, right.name)).map(({ name, at }) => stringValue(at, name)),
        );
      },
    },
  ],
]);
