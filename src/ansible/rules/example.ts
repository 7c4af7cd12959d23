import type { ExampleFiles, RuleExample } from '../../core/rule.js';

export const INI = 'inventory/hosts.ini';
export const YAML = 'inventory/hosts.yml';
export const GROUP_VARS = 'inventory/group_vars/web.yml';
export const WEB = '[web]\nweb1 ansible_host=10.0.0.11\nweb2 ansible_host=10.0.0.12\n';

/** An example in which one file changes. Unless that is the inventory, there is one with the group `web`. */
export function changing(path: string, wrong: string, right: string, given: ExampleFiles = {}): RuleExample {
  const hosts: ExampleFiles = path === INI || path === YAML ? {} : { [INI]: WEB };
  const settings = `[defaults]\ninventory = ${path === YAML ? YAML : INI}\n`;
  return { given: { 'ansible.cfg': settings, ...hosts, ...given }, wrong: { [path]: wrong }, right: { [path]: right } };
}

/** An example in which a file only has the wrong name. */
export function renaming(wrong: string, right: string, text: string, given?: ExampleFiles): RuleExample {
  return { ...changing(wrong, text, text, given), right: { [right]: text } };
}

export function play(hosts: string, task: string): string {
  return `- hosts: ${hosts}\n  tasks:\n    - ${task}\n`;
}
