export const WEB = '[webservers]\nweb1 ansible_host=10.0.0.11\nweb2 ansible_host=10.0.0.12\n';

/** A repository whose ansible.cfg names `prod/hosts`, which may be INI or YAML. */
export function estate(hosts: string, others: Record<string, string> = {}) {
  return { 'ansible.cfg': '[defaults]\ninventory = prod/hosts\n', 'prod/hosts': hosts, ...others };
}

export const VARS = 'prod/group_vars/webservers.yml';

export function withVars(text: string, others: Record<string, string> = {}) {
  return estate(WEB, { [VARS]: text, ...others });
}

export function play(hosts: string, task = 'ping:', more = '') {
  return `- hosts: ${hosts}\n${more}  tasks:\n    - ${task}\n`;
}
