import { expect, test } from '@jest/globals';
import { checkFiles, places } from '../../support/rule-tester.js';

const playbook = (task: string) => ({ 'playbook.yaml': `- hosts: localhost\n  tasks:\n    - ${task}\n` });
const COPYING = { ...playbook('copy: { src: menu.ipxe, dest: /data/ }'), 'assets/menu.ipxe': '#!ipxe\n' };

test('files that a ConfigMap holds with the playbook lie beside it', async () => {
  const kustomization = 'configMapGenerator:\n  - name: setup\n    files: [playbook.yaml, assets/menu.ipxe]\n';
  expect(places(await checkFiles(COPYING)).join()).toContain('ansible/missing-file');
  expect(places(await checkFiles({ ...COPYING, 'kustomization.yaml': kustomization }))).toEqual([]);
});

test.each([
  ['Your/Timezone', 0],
  ['Region/City', 0],
  ['Europe/City', 1],
])('the time zone %s gives %i findings', async (zone, count) => {
  expect((await checkFiles(playbook(`community.general.timezone: { name: ${zone} }`))).findings).toHaveLength(count);
});
