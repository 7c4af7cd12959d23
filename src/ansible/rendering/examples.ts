import type { ExampleFiles } from '../../core/rule.js';

export const INVENTORY: ExampleFiles = { 'inventory/hosts.ini': '[web]\nweb1 ansible_host=10.0.0.11\n' };

export const PLAYBOOK: ExampleFiles = {
  'site.yml': '- hosts: web\n  tasks:\n    - template: { src: zones.yaml.j2, dest: /tmp/zones.yaml }\n',
  'templates/zones.yaml.j2':
    'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: zones\ndata:\n{% for zone in zones %}\n  {{ zone }}: enabled\n{% endfor %}\n',
};

export function variables(...lines: readonly string[]): ExampleFiles {
  return { 'inventory/group_vars/all.yml': `${lines.join('\n')}\n` };
}
